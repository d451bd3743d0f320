#!/usr/bin/env python3
"""Times the addon against intersect_ray, and its calls against C's."""
import json
from typing import Any, Dict, List

from project import SOURCE, WORK, Project, run

RUNS = 5


def results(output: str) -> List[Dict[str, Any]]:
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def main() -> None:
    project = Project(SOURCE / "bench")
    project.import_files()
    for each in results(project.headless("--fixed-fps", 60, "--script", "viewers.gd")):
        if each["differing"] > each["pairs"] / 200:
            raise SystemExit(f"The answers differ: {each}")
        print(f"{each['scene']}: {each['pairs']} pairs in sight, {each['differing']} disputed; "
              f"{each['fogline']} us; rays {each['every_pair']} us, "
              f"{each['every_pair'] / each['fogline']:.1f}x; rays for hiding alone "
              f"{each['which_seen']} us, {each['which_seen'] / each['fogline']:.1f}x")
    for each in results(project.headless("--fixed-fps", 60, "--script", "scenery.gd")):
        print(f"{each['scene']}: an update takes {each['idle']} us, or {each['changed']} us after "
              f"one change; a script that only looks for changes {each['script']} us, "
              f"{each['script'] / each['idle']:.1f}x; reading it all {each['reading']} us")
    native, script = [], []
    for _ in range(RUNS):
        figures = run(WORK / "linux/fogline-call-cost", cwd=project.folder).split()
        native.append(dict(zip(("bulk", "single", "clear"), map(float, figures))))
        script += results(project.headless("--script", "calls.gd"))
    if native[0]["clear"] != script[0]["clear"]:
        raise SystemExit(f"The answers differ: {native[0]} and {script[0]}")
    for kind in "bulk", "single":
        ours, theirs = (min(each[kind] for each in runs) for runs in (script, native))
        print(f"{kind} calls: {ours:.0f} ns a line, {ours / theirs:.2f} times C's {theirs:.0f}")


if __name__ == "__main__":
    main()
