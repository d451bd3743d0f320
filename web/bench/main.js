// Usage: npm run bench -- [fill|field|reveal]... [--json]
// Times the package, call overhead included, and a peer on the same input, interleaved.
import { parseArgs } from 'node:util';
import { createFogline } from 'fogline';
import { field } from './field.js';
import { fill } from './fill.js';
import { reveal } from './reveal.js';

const BENCHES = { fill, field, reveal };
const ROUNDS = 11;
const WARM_UP_MS = 150;

/** A side has `run`, and may have an untimed `prepare`. */
function microseconds({ prepare, run }, operations) {
  prepare?.();
  const start = performance.now();
  run();
  return (1000 * (performance.now() - start)) / operations;
}

/** Gives the compilers time to reach their best code. */
function warmUp(side) {
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end;) {
    microseconds(side, 1);
  }
}

/** The median round of each, and of several peers the fastest. */
function race({ ours, peers, operations }) {
  const sides = [ours, ...Object.values(peers)];
  sides.forEach(warmUp);
  const rounds = Array.from({ length: ROUNDS }, () =>
    sides.map((side) => microseconds(side, operations)),
  );
  const [time, ...others] = sides.map(
    (_, side) => rounds.map((round) => round[side]).sort((a, b) => a - b)[ROUNDS >> 1],
  );
  const peerTime = Math.min(...others);
  return {
    peer: Object.keys(peers)[others.indexOf(peerTime)],
    foglineUs: time,
    peerUs: peerTime,
    ratio: peerTime / time,
  };
}

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(BENCHES, name));
if (unknown) {
  console.error(
    `No benchmark is called "${unknown}". There are: ${Object.keys(BENCHES).join(', ')}`,
  );
  process.exit(2);
}

const fogline = await createFogline();
for (const bench of positionals.length > 0 ? positionals : Object.keys(BENCHES)) {
  for (const contest of BENCHES[bench](fogline)) {
    const line = { bench, scene: contest.scene, ...race(contest), checked: contest.check() };
    console.log(
      values.json
        ? JSON.stringify(line)
        : `${bench.padEnd(7)}${line.scene.padEnd(17)}${line.foglineUs.toFixed(2).padStart(7)} µs  ${line.peer.padEnd(17)}` +
            `${line.peerUs.toFixed(1).padStart(7)} µs ${line.ratio.toFixed(1).padStart(6)}×  ${line.checked}`,
    );
  }
}
