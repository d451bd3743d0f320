// Where fog looks at a place, and how far up a viewer sees.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createFogline } from 'fogline';
import { at, fails, near, standing } from './support/checks.js';

const fogline = await createFogline();
const rulesOf = ({ padding, targetHeight, ground }) => [padding, targetHeight, ground];

test("each of a world's rules can be read and changed without the others", () => {
  const world = fogline.createWorld({ padding: 0.25, targetHeight: 0.5 });
  assert.deepEqual(rulesOf(world), [0.25, 0.5, NaN]);
  const before = world.revision;
  world.ground = -3;
  world.targetHeight = 2;
  world.padding = 0;
  assert.deepEqual(rulesOf(world), [0, 2, -3]);
  assert.ok(world.revision > before);
  fails(() => (world.targetHeight = -1), 'argument');
  assert.deepEqual([world.targetHeight, world.groundHeight({ x: 0, z: 0 })], [2, -3]);
  world.ground = NaN;
  assert.equal(world.groundHeight({ x: 0, z: 0 }), 0);
});

test("a high eye's field shows the places whose points it perceives", () => {
  const world = fogline.createWorld();
  world.add({ x: 4.5, z: 0.5, radius: 0.2, minY: 0, maxY: 3 });
  const field = world.createField({ cells: { columns: 8, rows: 1 } });
  const lookout = standing(0.5, 0.5, { eyeHeight: 5 });
  for (const [targetHeight, seen] of [
    [1, false],
    [4, true],
  ]) {
    world.targetHeight = targetHeight;
    field.update(lookout);
    const point = world.pointAt(lookout, { x: 6.5, z: 0.5 });
    assert.deepEqual(point, at(6.5, 0.5, targetHeight));
    assert.equal(world.perceive(lookout, point).visible, seen);
    assert.equal(field.sees({ column: 6, row: 0 }), seen);
  }
});

test('a target past `reachUp` is out of range, and an actor keeps its reach', () => {
  const world = fogline.createWorld();
  const actor = world.addActor({ eyeHeight: 1, reachUp: 2 });
  world.setActor(actor, { range: 9 });
  const inRange = (y) => world.perceive(world.getActor(actor), at(3, 0, y)).withinRange;
  assert.deepEqual([inRange(2.9), inRange(3.1)], [true, false]);
});

test('a level sets the target height, the ground and the reach', () => {
  const level = {
    version: 2,
    targetHeight: 0.5,
    ground: 4,
    tiles: ['#.'],
    actors: [{ x: 1, z: 0, reachUp: 2 }],
  };
  const { world, actors, warnings } = fogline.loadLevel(level);
  const { position, reachUp } = world.getActor(actors[0]);
  assert.deepEqual([world.targetHeight, world.ground, position.y, reachUp], [0.5, 4, 4, 2]);
  assert.deepEqual(warnings, []);
  fails(() => fogline.loadLevel({ ...level, targetHeight: -1 }), 'format', /targetHeight: must/);

  const own = fogline.loadLevel({ ground: 'grass', tiles: ['#.'] }).world;
  assert.deepEqual([own.ground, own.blockers.length], [NaN, 1]);

  const plain = fogline.loadLevel({ tiles: ['#.'] }).world;
  near(plain.targetHeight, 1.18);
  assert.equal(plain.ground, NaN);
});
