// One field of view. The peer marks each cell in an array that is never cleared. Fogline holds its
// result for `sees`, and in the scenes that end in "+bytes" also copies it out, a byte to a cell.
import assert from 'node:assert/strict';
import rot from 'rot-js';
import { seeded } from '../test/support/random.js';

const [SIDE, VIEWERS] = [256, 200];

const MAPS = {
  rooms: (x, y) => (x % 12 === 0 && y % 12 !== 6) || (y % 12 === 0 && x % 12 !== 6),
  pillars: (x, y, random) => random() < 0.05,
  open: () => false,
};

function contest(fogline, name, range, copies) {
  const random = seeded(2);
  const opaque = Uint8Array.from({ length: SIDE * SIDE }, (_, i) =>
    MAPS[name](i % SIDE, Math.floor(i / SIDE), random),
  );
  const index = () => Math.floor(random(range + 1, SIDE - range - 1));
  const eyes = Array.from({ length: 2 * VIEWERS }, () => [index(), index()])
    .filter(([x, y]) => !opaque[y * SIDE + x])
    .slice(0, VIEWERS);

  const layout = { cells: { columns: SIDE, rows: SIDE } };
  const world = fogline.createWorld();
  world.addTiles({ layout, opaque });
  const field = world.createField(layout);
  const viewers = eyes.map(([x, y]) => ({ position: { x: x + 0.5, y: 0, z: y + 0.5 }, range }));

  const seen = new Uint8Array(SIDE * SIDE);
  const mark = (x, y) => {
    seen[y * SIDE + x] = 1;
  };
  const width = 2 * range + 1;
  const windows = eyes.map(([x, y]) => ({
    column: x - range,
    row: y - range,
    columns: width,
    rows: width,
  }));
  const bytes = new Uint8Array(width * width);
  const ours = (i) => {
    field.update(viewers[i]);
    if (copies) {
      field.getCells(windows[i], bytes);
    }
  };
  const oursMarking = (i) => {
    ours(i);
    field.forEach(mark);
  };
  const [precise, recursive] = [rot.FOV.PreciseShadowcasting, rot.FOV.RecursiveShadowcasting].map(
    (Algorithm) => {
      const fov = new Algorithm((x, y) => opaque[y * SIDE + x] === 0);
      return (i) => fov.compute(eyes[i][0], eyes[i][1], range, mark);
    },
  );
  const side = (look) => ({ run: () => eyes.forEach((_, i) => look(i)) });

  // The rules differ, so this only makes sure that both did a like amount of work.
  const check = () => {
    const [lit, peerLit] = [oursMarking, recursive].map((look) => {
      return eyes.slice(0, 50).reduce((sum, _, i) => {
        seen.fill(0);
        look(i);
        return sum + seen.reduce((count, cell) => count + cell) / 50;
      }, 0);
    });
    assert.ok(lit > peerLit / 2 && lit < peerLit * 2, `lit ${lit} cells against ${peerLit}`);
    return `lit ${lit.toFixed(0)} cells against ${peerLit.toFixed(0)}`;
  };
  return {
    scene: `${name}-${range}${copies ? '+bytes' : ''}`,
    check,
    operations: VIEWERS,
    ours: side(ours),
    peers: { 'rot-js precise': side(precise), 'rot-js recursive': side(recursive) },
  };
}

export function* field(fogline) {
  for (const name of Object.keys(MAPS)) {
    for (const range of [8, 16, 32]) {
      yield contest(fogline, name, range, false);
      yield contest(fogline, name, range, true);
    }
  }
}
