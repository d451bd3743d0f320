import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createFogline } from 'fogline';
import { ROOT } from '../tools/clang.js';
import { at, fails, standing } from './support/checks.js';
import { seeded } from './support/random.js';

const fogline = await createFogline();
const cells = { column: 0, row: 0, columns: 40, rows: 40 };

function blankMatch() {
  const world = fogline.createWorld();
  return world.createMatch({ grid: world.createGrid(), awareness: world.createAwareness() });
}

function openLevel() {
  const match = blankMatch();
  const { world, grid } = match;
  world.ambient = 0.3;
  grid.setMap({ cells });
  const gate = world.add({
    id: 'gate',
    points: [
      [10.1, 0],
      [10.1, 20],
    ],
  });
  const tiles = world.addTiles({ layout: { cells } });
  world.addTerrain({ columns: 2, rows: 2, spacing: { x: 40, z: 40 }, heights: [0, 0, 0, 0] });
  const cart = world.add({ x: 5.1, z: 5, radius: 0.7 });
  const driver = world.addActor(standing(5.1, 5, { body: cart, carriesBody: true }));
  const lamp = world.addLight({ id: 'lamp', x: 3.3, z: 3 });
  grid.setExplorer(driver);
  return { match, gate, tiles, cart, driver, lamp };
}

/** What it does follows from the numbers and from what is in the world. */
function edit({ world, grid }, random) {
  const any = (list) => list[Math.floor(random() * list.length)];
  const rock = any(world.blockers.filter((blocker) => 'radius' in blocker && 'x' in blocker));
  const [actor, light] = [any(world.actors), any(world.lights)];
  const moves = [
    () => world.add({ x: random(0, 40), z: random(0, 40), radius: 1 }),
    () => rock && world.remove(rock),
    () => rock && (rock.x += 0.1),
    () => rock && (rock.active = rock.active === false),
    () => grid.setExplorer(world.addActor(standing(random(0, 40), 9, { team: any([0, 1, 2]) }))),
    () => actor && world.removeActor(actor),
    () => world.addLight({ carrier: actor ?? null }),
    () => light && world.removeLight(light),
    () => light && (light.range += 0.1),
  ];
  any(moves)();
}

function playTick(match, seed) {
  const { world, grid, awareness } = match;
  const random = seeded(seed);
  edit(match, random);
  edit(match, random);
  for (const walker of world.actors) {
    world.moveActor(walker, at(world.getActor(walker).position.x + random(-1, 1), 9, 0));
  }
  grid.update();
  awareness.update(0.1);
}

const stateOf = ({ match }) => [
  match.hash(),
  match.world.blockers.map(({ id, x, active }) => [id, x, active]),
  match.world.lights.map(({ id, range }) => [id, range]),
];

test("a match with rollbacks equals a straight run on every tick, the game's objects included", () => {
  for (let seed = 1; seed <= 5; seed++) {
    const [straight, guessing] = [openLevel(), openLevel()];
    const snapshot = guessing.match.createSnapshot();
    for (let tick = 0; tick < 60; tick++) {
      snapshot.capture();
      for (let guess = 0; guess < tick % 4; guess++) {
        playTick(guessing.match, 7919 * tick + guess);
      }
      snapshot.restore();
      playTick(guessing.match, 104729 * seed + 31 * tick);
      playTick(straight.match, 104729 * seed + 31 * tick);
      assert.deepEqual(stateOf(guessing), stateOf(straight));
    }
  }
});

test('a restore brings back the very objects that were removed, and lets go of later ones', () => {
  const { match, gate, lamp } = openLevel();
  const { world } = match;
  const snapshot = match.createSnapshot();
  fails(() => snapshot.restore(), 'state');
  snapshot.capture();
  gate.active = false;
  world.remove(gate);
  world.removeLight(lamp);
  const later = world.add({ x: 1, z: 1, radius: 1 });
  snapshot.restore();

  assert.equal(world.castRay(at(8, 2), at(1, 0, 0)).blocker, gate);
  assert.equal(world.lights[0], lamp);
  gate.active = false;
  assert.ok(world.clear(at(8, 2), at(12, 2)));
  const hash = match.hash();
  later.x = 30;
  assert.equal(match.hash(), hash);
  fails(() => world.remove(later), 'staleId');
});

test("a load keeps the level's own objects, and makes those that are missing", () => {
  const saved = openLevel();
  saved.gate.active = false;
  saved.lamp.range = 5;
  saved.tiles.setTiles({ column: 30, row: 30, columns: 1, rows: 1 }, [1]);
  saved.match.world.add({
    polygon: [
      [20, 20],
      [22, 20],
      [21, 22],
    ],
    mode: 'haze',
    depth: 2,
  });
  saved.match.world.moveActor(saved.driver, at(7, 5, 0));
  const save = saved.match.save();

  const level = openLevel();
  const blank = blankMatch();
  level.match.load(save);
  blank.load(save);
  assert.deepEqual({ ...level.gate }, { ...saved.gate });
  assert.deepEqual([level.lamp.id, level.lamp.x, level.lamp.range], ['lamp', 3.3, 5]);
  assert.equal(level.match.world.blockers[1], level.tiles);

  for (const match of [saved.match, level.match, blank]) {
    const [gate, tiles, terrain, cart, smoke] = match.world.blockers;
    assert.equal(tiles.getTiles()[30 * 40 + 30], 1);
    assert.equal(smoke.depth, 2);
    gate.active = true;
    smoke.depth = 3;
    terrain.setHeights({ column: 1, row: 1, columns: 1, rows: 1 }, [2]);
    match.world.lights[0].x = 4;
    match.world.moveActor(saved.driver, at(8, 5, 0));
    assert.equal(cart.x, 8);
    assert.equal(match.hash(), saved.match.hash());
  }
});

test("the native library's save loads, and is written again byte for byte", () => {
  const save = new Uint8Array(readFileSync(join(ROOT, 'tests/match/saves/format-1.match')));
  const match = blankMatch();
  match.load(save);
  assert.equal(match.world.blockers.length, match.world.info.blockerCount);
  assert.deepEqual(match.save(), save);
});

test('a bad save or part is refused, and changes nothing', () => {
  const level = openLevel();
  const { match } = level;
  const before = stateOf(level);
  fails(() => match.load(match.save().slice(0, -1)), 'saveTruncated');
  fails(() => match.load(match.world.createMatch().save()), 'saveMismatch');
  fails(
    () => match.world.createMatch({ grid: blankMatch().grid }),
    'argument',
    /grid is of another world/,
  );
  assert.deepEqual(stateOf(level), before);

  const snapshot = match.createSnapshot();
  match.awareness.dispose();
  fails(() => snapshot.capture(), 'disposed');
  match.world.dispose();
  assert.ok(snapshot.disposed);
});

test("a load keeps the game's objects, in their order", () => {
  const match = blankMatch();
  const { world } = match;
  const first = world.add({ x: 1, z: 0, radius: 1 });
  const lamp = world.addLight();
  world.addTiles({ layout: { cells: { columns: 2, rows: 1 } }, opaque: [0, 1] });
  world.addLight();
  world.remove(first);
  world.removeLight(lamp);
  world.add({ x: 3, z: 0, radius: 1 });
  world.addLight();
  const before = [...world.blockers, ...world.lights];
  match.load(match.save());
  const places = [...world.blockers, ...world.lights].map((each) => before.indexOf(each));
  assert.deepEqual(places, [0, 1, 2, 3]);
});

test('a grid and an awareness are not taken for each other', () => {
  const { world, grid, awareness } = blankMatch();
  fails(() => world.createMatch({ awareness: grid }), 'argument', /awareness .* not "Grid"/);
  fails(() => world.createMatch({ grid: awareness }), 'argument', /grid .* not "Awareness"/);
  fails(() => awareness.setGrid(0, awareness), 'argument', /not "Awareness"/);
  fails(() => awareness.createFeed({ grid: world }), 'argument', /not "World"/);
  fails(() => world.createReplica({ grid: {} }), 'argument', /not "Object"/);
});
