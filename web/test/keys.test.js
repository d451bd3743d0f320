// A key that the package does not know is refused, and not left to take a default.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { createFogline } from 'fogline';
import { FogOverlay, publishTelemetry } from 'fogline/three';
import { at, fails, standing } from './support/checks.js';

const fogline = await createFogline();
const layout = { cells: { columns: 2, rows: 2 } };

test('an actor with the keys of a level file is refused, with the right ones', () => {
  const world = fogline.createWorld();
  fails(
    () => world.addActor({ x: 9, z: 2, cone: 120 }),
    'argument',
    /"x" \(did you mean "position"\?\), "z" .*, "cone" \(did you mean "coneDegrees"\?\)/,
  );
  fails(
    () => world.addActor({ mana: 3 }),
    'argument',
    /no field "mana"\. Its fields are position,/,
  );
  fails(() => world.addActor(7), 'argument', /must be an object, not 7/);
  assert.deepEqual(world.actors, []);
});

test('every call that takes options names an unknown key and the one that was meant', () => {
  const world = fogline.createWorld();
  const actor = world.addActor();
  const [grid, awareness] = [world.createGrid(layout), world.createAwareness()];
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()];
  const fog = new FogOverlay(world, scene);
  const terrain = { columns: 2, rows: 2, heights: [0, 0, 0, 0] };
  const before = world.revision;
  for (const [key, meant, call] of [
    ['pading', 'padding', (bad) => fogline.createWorld(bad)],
    ['rnage', 'range', (bad) => world.setActor(actor, bad)],
    ['eye_height', 'eyeHeight', (bad) => world.perceive(bad, at(1, 1))],
    ['channel', 'channels', (bad) => world.clear(at(0, 0), at(1, 1), bad)],
    ['opaqe', 'opaque', (bad) => world.addTiles({ layout, ...bad })],
    ['x', 'origin', (bad) => world.addTerrain({ ...terrain, ...bad })],
    ['maxy', 'maxY', (bad) => world.add({ x: 1, z: 1, radius: 1, ...bad })],
    [
      'raduis',
      'radius',
      (bad) =>
        world.add({
          points: [
            [0, 0],
            [1, 1],
          ],
          ...bad,
        }),
    ],
    ['size', 'cellSize', (bad) => world.createField({ ...layout, ...bad })],
    ['col', 'column', (bad) => grid.getCells({ ...layout.cells, ...bad })],
    ['teams', 'team', (bad) => grid.setCells('visible', bad)],
    ['cellRect', 'cellRects', (bad) => grid.setMap(layout, bad)],
    ['sweeps', 'sweep', (bad) => grid.setExplorer(actor, bad)],
    ['fade', 'fadeSeconds', (bad) => grid.createView(bad)],
    ['color', 'colour', (bad) => world.addLight(bad)],
    ['cone', 'coneDegrees', (bad) => world.setSenses(actor, [bad])],
    ['followGround', 'followsGround', (bad) => world.addTiles({ layout, ...bad })],
    ['listner', 'listener', (bad) => awareness.report(bad)],
    ['observer', 'observers', (bad) => awareness.sightings([], bad)],
    ['color', 'colour', (bad) => fog.overlay.calibrate(bad)],
    ['rays', undefined, (bad) => new FogOverlay(world, scene, bad)],
    ['depth', 'depthTexture', (bad) => fog.update(camera, standing(0, 0), bad)],
    [
      'targets',
      'target',
      (bad) => publishTelemetry({ dataset: {} }, { fog, awareness, player: actor, ...bad }),
    ],
  ]) {
    const hint = meant ? ` \\(did you mean "${meant}"` : '\\. Its fields';
    fails(() => call({ [key]: 1 }), 'argument', new RegExp(`no field "${key}"${hint}`));
  }
  assert.deepEqual([world.revision, grid.exploredShare(), scene.children.length], [before, 0, 1]);
});

test("the game's own obstacles and vectors keep their other keys, and an actor is a viewer", () => {
  const world = fogline.createWorld();
  world.add({ x: 3, z: 0, radius: 1, maxX: 4, health: 9, maxY: 3, max_y: 3 });
  const actor = world.addActor({ position: new THREE.Vector3(), name: 'scout' });
  assert.equal(world.perceive(world.getActor(actor), new THREE.Vector3(6, 1, 0)).visible, false);
});

test('a value of the wrong form is refused, and not read as something else', () => {
  const world = fogline.createWorld();
  const actor = world.addActor();
  const awareness = world.createAwareness();
  for (const observers of [actor, new Set([actor])]) {
    fails(() => awareness.sightings([at(3, 0)], { observers }), 'argument', /must be an array/);
  }
  fails(() => world.lightAtMany(at(0, 0)), 'argument', /must be an array/);
  fails(() => world.moveActors(Float32Array.of(actor), [at(0, 0)]), 'argument', /Float32Array/);
  fails(() => world.addTiles({ layout, opaque: '..#.' }), 'argument', /opaque must be true or/);
  fails(() => world.addActor({ active: 'false' }), 'argument', /active must be true or false/);
  fails(() => world.setActorActive(actor), 'argument', /active must be true or false/);
  const inSpace = [-4, 4].map((z) => [3, 0, z]);
  fails(() => world.add({ points: inSpace }), 'argument', /a point \[x, z\] must be 2, not 3/);
  fails(() => fogline.loadLevel(Promise.resolve('[]')), 'argument', /Promise/);
});
