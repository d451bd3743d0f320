// The package against the native build in FOGLINE_BUILD.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { createFogline } from 'fogline';
import { compileCore, filesUnder, instantiate, link, ROOT, WEB } from '../tools/clang.js';
import { fails } from './support/checks.js';
import { seeded } from './support/random.js';

const BUILD = resolve(WEB, process.env.FOGLINE_BUILD ?? '../build');
const [CLI, SCENARIO] = [join(BUILD, 'fogline'), join(BUILD, 'tests/fogline-scenario')];
assert.ok(
  existsSync(CLI) && existsSync(SCENARIO),
  `${BUILD} lacks the native build with its tests: set FOGLINE_BUILD`,
);

const FILES = ['apps/common/estate.json', 'tests/level/fixtures/native/everything.json'].map(
  (path) => join(ROOT, path),
);
const fogline = await createFogline();
const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
after(() => rmSync(folder, { recursive: true }));

const run = (program, ...args) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' }).trim();
const load = (path) => fogline.loadLevel(readFileSync(path, 'utf8'), path);

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const NIGHT = {
  bounds: [0, 0, 20, 12],
  ambient: 0.1,
  lights: [
    { id: 'lamp', x: 4, z: 4, range: 9, bright: 2, colour: '#ff8000' },
    { x: 15, y: 3, z: 9, intensity: 0.7, cone: 100, facing: 200, channels: 1 },
    { x: 9, z: 9, active: false },
  ],
  obstacles: [
    ...['seeInto', 'brush', 'veil', 'pit'].map((mode, i) => ({
      x: 3 + 4 * i,
      z: 7,
      radius: 1.5,
      mode,
    })),
    ...['oneWay', 'limited', 'limited'].map((mode, i) => ({
      points: [
        [12, 1 + i],
        [19, 2 + i],
      ],
      mode,
    })),
    { x: 8, z: 3, radius: 2, mode: 'haze', depth: 5 },
  ],
  tileLayers: [{ tiles: ['..#', '.##'], mode: 'brush', minY: 0, maxY: 2, followsGround: true }],
  actors: [
    {
      x: 10,
      z: 11,
      minLight: 0.2,
      darkRange: 2,
      noticeSeconds: 1.5,
      calmSeconds: 3,
      keepsToItself: true,
      signature: [0.5, 0.25],
      senses: [{ kind: 1, channels: 0, blip: true }],
      lights: [{ range: 4, x: 1 }],
    },
  ],
  player: {
    id: 'thief',
    signature: 0.5,
    senses: [{ kind: 3, range: 2 }],
    lights: [{ id: 'torch' }],
  },
  foes: [[2], null, []],
};
const LEVELS = [...FILES, write('night.json', JSON.stringify({ ...NIGHT, player: null }))];

test('the scenario has the same hash in WebAssembly', async () => {
  const wasm = await link(
    'scenario',
    [...(await compileCore()), ...filesUnder('tests/scenario/game', '.c')],
    ['scenario_run'],
  );
  assert.equal(
    BigInt.asUintN(64, instantiate(wasm).scenario_run(0, 0)),
    BigInt(`0x${run(SCENARIO)}`),
  );
});

test('matches with random rollbacks equal straight runs in WebAssembly, and the native ones', async () => {
  const game = ['game', 'moves', 'answers', 'rollback'].map((name) => `tests/match/${name}.c`);
  const wasm = await link('rollback', [...(await compileCore()), ...game], ['rollback_runs']);
  const digest = BigInt.asUintN(64, instantiate(wasm).rollback_runs());
  assert.notEqual(digest, 0n);
  assert.equal(digest, BigInt(`0x${run(join(BUILD, 'tests/fogline-rollback'))}`));
});

test('a level gives the answers of `fogline see`', () => {
  for (const path of LEVELS) {
    const { world, bounds } = load(path);
    const random = seeded(5);
    const point = () => {
      const [x, z] = [random(bounds.minX, bounds.maxX), random(bounds.minZ, bounds.maxZ)].map(
        Math.fround,
      );
      return { x, y: Math.fround(world.groundHeight({ x, z }) + random(0.1, 4)), z };
    };
    const pairs = Array.from({ length: 500 }, () => [point(), point()]);
    const file = write(
      'pairs.txt',
      pairs.map((pair) => pair.flatMap(Object.values).join(' ')).join('\n'),
    );
    const answers = run(CLI, 'see', path, '--pairs', file, '--json')
      .split('\n')
      .map((line) => JSON.parse(line));
    pairs.forEach(([position, target], i) => {
      const viewer = { position, eyeHeight: 0 };
      const { distance, withinRange, withinCone, lineOfSightClear, visible, blocker } = answers[i];
      const { transmittance, light } = answers[i];
      assert.deepEqual(world.perceive(viewer, target), {
        distance: Math.fround(distance),
        withinRange,
        withinCone,
        lineOfSightClear,
        visible,
        transmittance: Math.fround(transmittance),
        light: Math.fround(light),
        lit: light > 0,
      });
      const id = world.explain(viewer, target).hit.blocker?.id;
      assert.equal(id === '' ? blocker : (id ?? null), blocker);
    });
    assert.equal(new Set(answers.map((answer) => answer.lineOfSightClear)).size, 2);
  }
});

function explore(path, points, save) {
  const { world, layout } = load(path);
  const grid = world.createGrid(layout, { updatesPerScan: 1 });
  const feet = points.map(([x, z]) => ({ x, y: world.groundHeight({ x, z }), z }));
  const walker = world.addActor({ position: feet[0] });
  grid.setExplorer(walker, { sweep: true });
  if (save) {
    grid.load(save);
  }
  for (const position of feet) {
    world.moveActor(walker, position);
    grid.update();
  }
  return grid;
}

test('the tile fog has the native state, and a save moves both ways', () => {
  const [there, back] = [
    [
      [1.5, 0.5],
      [9, 6],
      [14.25, 7],
    ],
    [
      [18, 10],
      [17, 2],
    ],
  ];
  for (const path of LEVELS) {
    const saved = join(folder, 'native.save');
    const exploreNatively = (points, ...args) => {
      const { rows } = JSON.parse(
        run(CLI, 'explore', path, '--path', points.join(' '), '--save', saved, '--json', ...args),
      );
      return { cells: rows.join(''), save: new Uint8Array(readFileSync(saved)) };
    };
    const [native, ours] = [exploreNatively(there), explore(path, there)];
    assert.match(native.cells, /1/);
    assert.deepEqual({ cells: ours.getCells().join(''), save: ours.save() }, native);
    const loaded = explore(path, [], native.save);
    assert.equal(loaded.hash(), ours.hash());

    const onward = exploreNatively(back, '--load', write('web.save', ours.save()));
    assert.deepEqual(explore(path, back, native.save).save(), onward.save);
    assert.notDeepEqual(explore(path, back).save(), onward.save);
  }
});

test("a level's actors and alliances have the documented values", () => {
  const level = load(LEVELS[1]);
  const [guard, sentry] = level.actors.map((actor) => level.world.getActor(actor));
  assert.deepEqual(
    [guard.team, guard.range, guard.coneDegrees, guard.facing.z, guard.position.y],
    [1, 18, 120, 0.5, Math.fround(0.7)],
  );
  assert.deepEqual(
    [sentry.name, sentry.team, sentry.loseRange, sentry.user],
    ['sentry', 2, 27, 9n],
  );
  assert.equal(sentry.body, level.find('tower')[0]);
  assert.equal(sentry.body.user, 2n ** 64n - 1n);
  assert.deepEqual(
    [0, 1, 2].map((team) => level.world.allies(team)),
    [5, 2, 7],
  );
});

test("a level's lights, senses, foes and player have the documented values", () => {
  const { world, lights, actors, addPlayer } = fogline.loadLevel(NIGHT);
  assert.deepEqual(
    lights.map(({ id, user, carrier }) => [id, user, carrier]),
    [
      ['lamp', 1n, null],
      ['', 2n, null],
      ['', 3n, null],
      ['', 4n, actors[0]],
    ],
  );
  assert.deepEqual(lights[0].colour, [1, 128 / 255, 0]);
  const { minLight, darkRange, noticeSeconds, calmSeconds, keepsToItself, signature } =
    world.getActor(actors[0]);
  assert.deepEqual(
    [minLight, darkRange, noticeSeconds, calmSeconds, keepsToItself, signature.slice(0, 3)],
    [Math.fround(0.2), 2, 1.5, 3, true, [0.5, 0.25, 1]],
  );
  const [{ kind, range, channels, blip }] = world.getSenses(actors[0]);
  assert.deepEqual([kind, range, channels, blip], [1, 14, 0, true]);
  assert.deepEqual(
    [0, 1, 2].map((team) => world.foes(team)),
    [4, ~2 >>> 0, 0],
  );

  const id = addPlayer({ x: 40, y: 0, z: 40 });
  const player = world.getActor(id);
  assert.deepEqual(
    [player.name, player.team, player.range, player.signature[0]],
    ['thief', 0, 14, 0.5],
  );
  assert.deepEqual([world.getSenses(id)[0].kind, world.lights.at(-1).user], [3, 5n]);
  assert.equal(world.lightAt({ x: 41, y: 1, z: 40 }), 1);
});

const post = { x: 1, z: 1, radius: 1 };
const flat = [
  [0, 0],
  [0, 0],
];

test('bounds and warnings are the native ones', () => {
  for (const level of [
    {},
    [post],
    [
      {
        points: [
          [0.1, 0.3],
          [7.7, 0.3],
        ],
        colour: 1,
      },
    ],
    { tiles: ['##'], start: null },
    { tiles: ['..'], mine: 1 },
    NIGHT,
    {
      ambient: 0,
      lights: [{ x: -4, z: 9, flicker: 1 }],
      actors: [{ x: 1, z: 1, lights: [{ x: 50 }] }],
    },
    { tiles: ['.#'], lights: [{ position: [1, 2] }] },
    {
      tiles: ['.#'],
      ambient: 'dusk',
      lights: 3,
      player: 'Ann',
      foes: [1],
      ground: 'mud',
      TargetHeight: 1,
    },
    { tileLayers: [{ tiles: ['##'], mode: 'brush', followsGround: 1 }] },
    { ground: 5, tileLayers: [{ tiles: ['##'], minY: 5, maxY: 8 }] },
    [
      { ...post, mode: 2, Depth: 1 },
      { ...post, depth: 1 },
    ],
    [
      {
        polygon: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
        radius: 1,
      },
    ],
    {
      actors: [
        {
          x: 1,
          z: 1,
          senses: ['smell'],
          signature: 'J',
          min_light: 1,
          keepsToItself: 0,
          reachUp: -1,
        },
      ],
    },
    { player: { x: 1, senses: [{ smell: 1 }] }, allies: [null, [0]] },
    { tiles: ['#'], player: { calmSeconds: '3' } },
    {
      terrain: { heights: flat, origin: [0.1, -3], cellSize: 0.7 },
      actors: [{ x: -9, z: 2 }],
      start: [5, 5],
    },
  ]) {
    const path = write('level.json', `\uFEFF${JSON.stringify(level)}`);
    const { stdout, stderr } = spawnSync(CLI, ['info', path, '--json'], { encoding: 'utf8' });
    const { bounds, warnings } = load(path);
    assert.deepEqual(Object.values(bounds), JSON.parse(stdout).bounds.map(Math.fround));
    assert.equal(warnings.length, stderr.split('\n').length - 1, stderr);
    warnings.forEach((warning) => assert.ok(stderr.includes(warning), stderr));
  }
});

test('a bad level gets the native error', () => {
  for (const level of [
    { version: 3 },
    { padding: '1' },
    { Obstacles: [], tiles: [] },
    { obstacles: {} },
    { bounds: [1, 0, 0, 0] },
    { start: [1] },
    [null],
    [3],
    [{}],
    [{ x: 1, z: 1 }],
    [{ ...post, min_y: 0 }],
    [{ ...post, radius: -1 }],
    [{ ...post, minY: 2, maxY: 1 }],
    [{ ...post, active: 1 }],
    [{ ...post, channels: 0.5 }],
    [{ ...post, user: '18446744073709551616' }],
    [{ ...post, id: 7 }],
    [{ points: [[0, 0]] }],
    [
      {
        polygon: [
          [0, 0],
          [1, 1],
        ],
      },
    ],
    [
      {
        points: [
          [0, 0],
          [1, 1, 1],
        ],
      },
    ],
    { tiles: ['..', '.'] },
    { tiles: ['.x'] },
    { tiles: [''] },
    { tiles: ['.'], layout: { columns: 1 } },
    { layout: { columns: 20000, rows: 1 } },
    { layout: { columns: 1, rows: 1, kind: 'hex' } },
    { tileLayers: [{}] },
    { layout: { columns: 1, rows: 1, tileSize: [0, 1] } },
    { tileLayers: [{ tiles: ['.'], layout: { rows: 2 } }] },
    { terrain: {} },
    { terrain: { heights: [[0, 0]] } },
    { terrain: { heights: [[0, 0], [0]] } },
    { terrain: { heights: flat, cellSize: 0 } },
    { actors: [{ x: 1 }] },
    { actors: [{ x: 1, z: 1, team: 32 }] },
    { actors: [{ x: 1, z: 1, facing: [0, 0] }] },
    { actors: [{ x: 1, z: 1, cone: 400 }] },
    { actors: [{ x: 1, z: 1, body: 'keep' }] },
    { actors: [{ x: 1, z: 1, id: 'é'.repeat(128) }] },
    { allies: [[40]] },
    { foes: [[40]] },
    { foes: [[], 1] },
    { ambient: 2 },
    { targetHeight: -1 },
    ...[
      { ...post, mode: 'bush' },
      { ...post, mode: 'haze' },
      { ...post, mode: 'oneWay' },
      {
        points: [
          [0, 0],
          [1, 1],
        ],
        mode: 'haze',
        depth: 1,
      },
    ].map((obstacle) => ({ obstacles: [obstacle] })),
    { tileLayers: [{ tiles: ['#'], mode: 'limited' }] },
    { terrain: { heights: flat, mode: 'brush' } },
    { ambient: 0, lights: [{ x: 1 }] },
    ...[
      { range: -1 },
      { bright: -1 },
      { intensity: -1 },
      { cone: 361 },
      { facing: [0, 0] },
      { colour: 'red' },
      { colour: 1 },
      { Range: 1 },
    ].map((fields) => ({ lights: [{ x: 1, z: 1, ...fields }] })),
    ...[
      { signature: 2 },
      { signature: [1, '1'] },
      { signature: Array(9).fill(1) },
      { darkRange: -1 },
      { noticeSeconds: -1 },
      { calmSeconds: -1 },
      { senses: [{ kind: 8 }] },
      { senses: [{}, 1] },
      { senses: Array(8).fill({}) },
      { lights: [{ y: 'up' }] },
    ].flatMap((fields) => [{ player: fields }, { actors: [{ x: 1, z: 1, ...fields }] }]),
  ]) {
    const stated = Array.isArray(level) ? level : { version: 2, ...level };
    const path = write('level.json', JSON.stringify(stated));
    const { stderr } = spawnSync(CLI, ['info', path], { encoding: 'utf8' });
    assert.throws(() => load(path), {
      name: 'FoglineError',
      message: stderr.trim().replace(/^fogline: /, ''),
    });
  }
  fails(() => fogline.loadLevel('{"tiles": ['), 'format', /the JSON is cut short/);
  fails(
    () => fogline.loadLevel('[{"x": 1, "id": "\\"{",\n"x": 2}]'),
    'format',
    /line 2: .* duplicate object key near '"x"'/,
  );
  fails(() => fogline.loadLevel({ version: 1, layers: [] }), 'format', /not a level/);
  fails(
    () => fogline.loadLevel({ terrain: { heightmap: 'a.png', cellSize: 1, heightScale: 1 } }),
    'unsupported',
    /fogline convert/,
  );
});
