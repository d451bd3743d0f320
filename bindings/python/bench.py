"""Prints what calls cost against C, and the viewshed against GDAL's.

Usage: bench.py PATH/TO/fogline-call-cost
"""

import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal

import fogline

EYE_HEIGHT, TARGET_HEIGHT, EYES = 2, 1, 8


def best_seconds(job: Callable[[], object], rounds: int) -> float:
    """Of processor time, because GDAL starts threads."""
    return min(timeit.repeat(job, timer=time.process_time, number=1, repeat=rounds))


def compare_with_c(program: Path) -> None:
    world = fogline.World()
    with tempfile.TemporaryDirectory() as folder:
        said = subprocess.check_output(program, cwd=folder)
        world.match_load(Path(folder, "world.save").read_bytes())
        starts, ends = np.fromfile(Path(folder, "lines.bin"), np.float32).reshape(2, -1, 3)
    bulk, single, clear = map(float, said.split())
    pairs = list(zip(starts.tolist(), ends.tolist(), strict=True))

    def one_by_one() -> list[bool]:
        return [world.sight_clear(start, end) for start, end in pairs]

    assert world.sight_clear_many(starts, ends).sum() == sum(one_by_one()) == clear
    for name, in_c, seconds in (
        ("bulk", bulk, best_seconds(lambda: world.sight_clear_many(starts, ends), 2000)),
        ("single", single, best_seconds(one_by_one, 2000)),
    ):
        nanoseconds = seconds * 1e9 / len(pairs)
        print(f"{name}: {nanoseconds:.0f} ns a line, C {in_c:.0f}, cost {nanoseconds / in_c:.2f}")


def landscape(side: int, roughness: float) -> NDArray[np.float32]:
    """Noise whose amplitude falls with frequency, the more slowly the rougher."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(side), np.fft.fftfreq(side))) + 1 / 128
    noise = np.fft.fft2(np.random.default_rng(1).normal(size=(side, side)))
    heights = np.fft.ifft2(noise / frequency ** (4 - roughness)).real
    return np.asarray(heights * 6 / heights.std(), np.float32)


def exact(heights: NDArray[np.float32], eye: tuple[int, int], within: NDArray[np.bool_]) -> Any:
    world = fogline.World()
    world.add_terrain(fogline.Terrain(rows=len(heights), columns=len(heights)), heights)
    rows, columns = np.nonzero(within)
    ends = np.stack([columns, heights[within] + TARGET_HEIGHT, rows], -1)
    start = eye[1], heights[eye] + EYE_HEIGHT, eye[0]
    return world.sight_clear_many(np.broadcast_to(start, ends.shape), ends)


def compare_with_gdal(name: str, roughness: float, radius: int) -> None:
    side = 2 * radius + 64
    heights = landscape(side, roughness)
    raster = gdal.GetDriverByName("MEM").Create("", side, side, 1, gdal.GDT_Float32)
    raster.SetGeoTransform((0, 1, 0, 0, 0, 1))
    band = raster.GetRasterBand(1)
    band.WriteArray(heights)
    places = np.random.default_rng(2).integers(radius + 2, side - radius - 2, (EYES, 2))
    eyes = [(int(row), int(column)) for row, column in places]

    def ours(eye: tuple[int, int]) -> NDArray[np.bool_]:
        return fogline.viewshed(heights, eye, radius, eye_height=EYE_HEIGHT,
                                target_height=TARGET_HEIGHT)

    def theirs(eye: tuple[int, int]) -> Any:
        return gdal.ViewshedGenerate(band, "MEM", "", [], eye[1] + 0.5, eye[0] + 0.5, EYE_HEIGHT,
                                     TARGET_HEIGHT, 1, 0, 0, -1, 0, gdal.GVM_Edge, radius)

    def on_whole_map(result: Any) -> NDArray[np.bool_]:
        left, _, _, top, _, _ = map(round, result.GetGeoTransform())
        seen = np.zeros(heights.shape, np.bool_)
        seen[top:top + result.RasterYSize, left:left + result.RasterXSize] = result.ReadAsArray()
        return seen

    shares = []
    rows, columns = np.indices(heights.shape)
    for eye in eyes:
        within = np.hypot(rows - eye[0], columns - eye[1]) < radius
        truth = exact(heights, eye, within)
        shares.append([truth.mean(), (ours(eye)[within] != truth).mean(),
                       (on_whole_map(theirs(eye))[within] != truth).mean()])
    visible, our_share, their_share = np.mean(shares, axis=0)
    our_time = best_seconds(lambda: list(map(ours, eyes)), 5) * 1000 / EYES
    their_time = best_seconds(lambda: list(map(theirs, eyes)), 5) * 1000 / EYES
    print(f"{name}, radius {radius}, {visible:.0%} visible: {our_time:.2f} ms, "
          f"GDAL {their_time:.2f}, speed {their_time / our_time:.2f}; "
          f"off the exact line: {our_share:.4%}, GDAL {their_share:.4%}")


if __name__ == "__main__":
    compare_with_c(Path(sys.argv[1]).resolve())
    gdal.UseExceptions()
    print("GDAL", gdal.VersionInfo("RELEASE_NAME"))
    for reach in 32, 128, 512:
        compare_with_gdal("hills", 0, reach)
        compare_with_gdal("rough", 2, reach)
