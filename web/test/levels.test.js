// `fogline/levels` against the command line, and the ways to hand it files.
import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { createFogline } from 'fogline/core';
import { LevelError, openLevel } from 'fogline/levels';
import { filesUnder, ROOT } from '../tools/clang.js';
import { useBrowser } from './support/browser.js';
import { assertReadAlike, folder, runCli } from './support/parity.js';
import { pngOf } from './support/png.js';
import { seeded } from './support/random.js';

const fogline = await createFogline();
const FIXTURES = join(ROOT, 'tests/level/fixtures');
const SCALES = { cellSize: 2, heightScale: 0.01 };
const fixture = (path) => join(FIXTURES, path);
const textOf = (path) => readFileSync(fixture(path), 'utf8');
const KEEP = ['tiled/sets/stones.tsx', 'tiled/keep.tmx', 'tiled/sets/guard.tx'];

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** As a browser gives it: without its folder. */
const dropped = (path, name = basename(path)) =>
  Object.assign(new Blob([readFileSync(fixture(path))]), { name });

function assertSeenAlike(path, options, file) {
  const { world, bounds, addPlayer } = file.load(fogline);
  // The command line has the player, and so its lights, follow the eye.
  const player = addPlayer({ x: 0, y: 0, z: 0 });
  const random = seeded(3);
  const point = () => {
    const [x, z] = [random(bounds.minX, bounds.maxX), random(bounds.minZ, bounds.maxZ)];
    const y = world.groundHeight({ x, z }) + random(0.1, 3);
    return { x: Math.fround(x), y: Math.fround(y), z: Math.fround(z) };
  };
  const pairs = Array.from({ length: 200 }, () => [point(), point()]);
  const list = write(
    'pairs.txt',
    pairs.map((pair) => pair.flatMap(Object.values).join(' ')).join('\n'),
  );
  const answers = runCli('see', path, options, '--pairs', list, '--json').stdout.trim().split('\n');
  assert.deepEqual(
    pairs.map(([position, target]) => {
      const feet = Math.max(
        world.groundHeight(position),
        position.y - world.getActor(player).eyeHeight,
      );
      world.moveActor(player, { ...position, y: feet });
      const { lineOfSightClear, light } = world.perceive({ position, eyeHeight: 0 }, target);
      return [lineOfSightClear, light];
    }),
    answers
      .map(JSON.parse)
      .map(({ lineOfSightClear, light }) => [lineOfSightClear, Math.fround(light)]),
    path,
  );
  world.dispose();
}

test('every fixture gives the level, warnings, findings and sight of the command line', async () => {
  const formats = new Set();
  for (const path of [
    ...filesUnder('tests/level/fixtures', ''),
    join(ROOT, 'apps/common/estate.json'),
  ]) {
    if (basename(path).includes('.')) {
      const options = /\.(png|pgm)$/.test(path) ? SCALES : {};
      const file = await assertReadAlike(path, options);
      assert.equal(file instanceof LevelError, /\.(tsx|tx)$/.test(path), path);
      if (file.format) {
        formats.add(file.format);
        assertSeenAlike(path, options, file);
      }
    }
  }
  assert.equal(formats.size, 7);
});

test('options reach the reader', async () => {
  for (const [path, options, reason] of [
    ['tiled/keep.tmx', { walls: ['Nöne', 'Walls'] }, /Nöne/],
    ['ldtk/keep.ldtk', { level: 'Attic' }, /Attic/],
    ['heightmap/ridge.pgm', { ...SCALES, heightEncoding: 'terrainRgb' }, /8-bit colour/],
  ]) {
    assert.match((await assertReadAlike(fixture(path), options)).reason, reason);
  }
  assert.equal((await assertReadAlike(fixture('ldtk/keep.ldtk'), { level: 'Hall' })).name, 'Hall');
  await assert.rejects(openLevel('[]', { wall: ['a'] }), /did you mean "walls"/);
  await assert.rejects(openLevel('[]', { walls: 'a' }), /a list of names/);
  await assert.rejects(openLevel(new URL('file:///a.tmx')), { code: 'argument' });
});

const mapOf = (body) =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">\n${body}\n</map>\n`;
const layerOf = (compression, bytes) =>
  `<layer name="Walls" width="2" height="2"><data encoding="base64" compression="${compression}">${Buffer.from(bytes).toString('base64')}</data></layer>`;
const TILESET = '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"/>';

/** A frame of one block that is stored as it is. */
const zstdOf = (bytes) =>
  Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    bytes.length,
    ...[0, 8, 16].map((bits) => ((bytes.length << 3) | 1) >> bits),
    ...bytes,
  ]);

test('compressed layers, whole and broken, are read alike', async () => {
  const cells = (...gids) => new Uint8Array(Uint32Array.from(gids).buffer);
  for (const [name, compress] of Object.entries({
    zlib: deflateSync,
    gzip: gzipSync,
    zstd: zstdOf,
  })) {
    const open = (bytes) =>
      assertReadAlike(write('map.tmx', mapOf(TILESET + layerOf(name, bytes))));
    const whole = compress(cells(1, 0, 0, 1));
    assert.deepEqual([...(await open(whole)).load(fogline).tileLayers[0].getTiles()], [1, 0, 0, 1]);
    assert.match((await open(whole.subarray(0, -6))).reason, /compressed layer is cut short/);
    assert.match((await open(whole.map((byte) => ~byte))).reason, /corrupt/);
    assert.match((await open(compress(cells(1, 0)))).reason, /2 of 4 cells/);
    assert.match(
      (await open(compress(new Uint8Array(name === 'zstd' ? 200 : 1e7)))).reason,
      /more than/,
    );
  }
});

test('XML as people save it is read alike', async () => {
  const object = (name) =>
    `<objectgroup name="Walls"><object id="1" name=${name} x="0" y="0" width="8" height="8"/></objectgroup>`;
  const named = mapOf(object(`'a &amp; &#233;&#x1F3F0;\n> "b"'`));
  for (const text of [
    named,
    `\uFEFF${named.replaceAll('\n', '\r\n')}<!-- <end> -->`,
    named.replace('<map', '<!DOCTYPE map SYSTEM "map.dtd">\n<?editor a?><map'),
  ]) {
    const file = await assertReadAlike(write('map.tmx', text));
    assert.equal(file.load(fogline).obstacles[0].id, 'a & é🏰 > "b"');
  }
  const csv =
    '<layer name="Walls" width="2" height="2"><data encoding="csv">1,<![CDATA[0,]]><!-- a -->0,1</data></layer>';
  assert.equal((await assertReadAlike(write('map.tmx', mapOf(TILESET + csv)))).format, 'tiled');
  const nested = (depth) =>
    mapOf('<group name="g">'.repeat(depth) + object('"a"') + '</group>'.repeat(depth));
  assert.equal((await assertReadAlike(write('map.tmx', nested(63)))).format, 'tiled');

  for (const text of [
    nested(100),
    named.slice(0, -8),
    named.slice(0, named.indexOf('width="8" height="8"/>')),
    named.replace('x="0"', 'x="left"'),
    named.replace('<map', '<!DOCTYPE map [<!ENTITY a "b">]><map'),
    named.replace('</objectgroup>', '</layer>'),
    `${named}<map/>`,
    ...['"a & b"', '"&nbsp;"', '"a" name="b"', 'a'].map((name) => mapOf(object(name))),
    Buffer.from(mapOf(object('"é"')), 'latin1'),
  ]) {
    const error = await assertReadAlike(write('map.tmx', text), {}, { sameWords: false });
    assert.ok(error instanceof LevelError, String(text));
  }
});

test('bad JSON gets the same place and words', async () => {
  const good = '{"tiles": [".#"],\n "start": [0.5, -1e0], "é": [true, null, {}, "a\\n"]}';
  for (const text of [
    ...['', ' ', '// a\n{}', 'hello', '[1,]', '{"a": 1,}', "{'a': 1}", '{"a" 1}', '[1 2]', '{} {}'],
    ...['{"a": 1 "b": 2}', '[NaN]', '["a\nb"]', '["\\q"]', '{"é": 1,\n "é": 2}', '['.repeat(3000)],
    ...[1, 4, 9, 11, 16, 17, 34].map((length) => good.slice(0, length)),
    Buffer.from(good, 'latin1'),
    Buffer.from(`\uFEFF${good}`, 'utf16le'),
  ]) {
    assert.ok((await assertReadAlike(write('bad.json', text))) instanceof LevelError, String(text));
  }
  assert.equal((await assertReadAlike(write('good.json', good))).format, 'fogline');
});

test('a PNG of every colour type, depth, filter and interlacing is read alike', async () => {
  const kinds = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  for (const [colourType, depths] of Object.entries(kinds)) {
    for (const depth of depths) {
      for (const interlaced of [false, true]) {
        const png = pngOf({ colourType: Number(colourType), depth, interlaced });
        assert.equal((await assertReadAlike(write('a.png', png), SCALES)).format, 'heightmap');
      }
    }
  }
  const png = pngOf({ colourType: 2, depth: 8 });
  await assertReadAlike(write('a.png', png), { ...SCALES, heightEncoding: 'terrarium' });
  const level = write(
    'hills.json',
    '{"terrain": {"heightmap": "a.png", "cellSize": 1, "heightScale": 1}}',
  );
  assert.equal((await assertReadAlike(level)).format, 'fogline');
  for (const bad of [
    png.subarray(0, 20),
    png.subarray(0, -20),
    png.map((byte, i) => byte ^ (i === 18)),
  ]) {
    assert.match((await assertReadAlike(write('a.png', bad), SCALES)).reason, /not a valid PNG/);
  }
});

test('a level comes from text, bytes, a Blob, a Response or parsed JSON', async () => {
  const text = textOf('uvtt/cropped.dd2vtt');
  const expected = (await openLevel(text)).convert();
  const padded = new TextEncoder().encode(`abc${text}`);
  for (const source of [
    padded.subarray(3),
    padded.slice(3).buffer,
    new Blob([text]),
    new Response(text),
    JSON.parse(text),
  ]) {
    assert.equal((await openLevel(source)).convert(), expected);
  }
  await assert.rejects(openLevel(new Response('', { status: 404 }), { path: 'a.tmx' }), {
    code: 'file',
    message: 'a.tmx: cannot be read: the server answered 404',
  });
  const own = { version: 1, tiles: ['.#'], ambient: 'dusk', start: undefined };
  assert.equal((await openLevel(own)).warnings.length, 1);
  assert.equal(own.ambient, 'dusk');
  await assert.rejects(openLevel([{ x: NaN, z: 0, radius: 1 }]), { code: 'limit', place: '[0].x' });
});

test("a parsed level without a version opens whole when a key is the game's own", async () => {
  const level = { ambient: 'forest.ogg', obstacles: [{ x: 5, z: 0, radius: 1 }] };
  const parsed = await openLevel(level);
  assert.equal(JSON.parse(parsed.convert()).obstacles.length, 1);
  assert.match(parsed.warnings[0], /was read as version 1/);
  await assert.rejects(openLevel({ ...level, padding: '1' }), { code: 'format' });
});

test('the files that a map names come from a drop, a table or a function', async () => {
  const expected = (await assertReadAlike(fixture('tiled/keep.tmx'))).convert();
  const table = KEEP.map((path) => [path, textOf(path)]);
  const text = textOf('tiled/keep.tmx');
  for (const opening of [
    openLevel(KEEP.map((path) => dropped(path))),
    openLevel(KEEP.map((path) => dropped(path, basename(path).toUpperCase()))),
    openLevel(KEEP.map((path) => Object.assign(dropped(path), { webkitRelativePath: path }))),
    openLevel(dropped('tiled/keep.tmx'), { files: KEEP.map((path) => dropped(path)) }),
    openLevel(text, { path: 'tiled/keep.tmx', files: new Map(table) }),
    openLevel(text, { path: 'tiled/keep.tmx', files: Object.fromEntries(table) }),
    openLevel(text, { path: 'tiled/keep.tmx', files: async (path) => new Response(textOf(path)) }),
  ]) {
    assert.equal((await opening).convert(), expected);
  }
  await assert.rejects(openLevel([dropped('tiled/keep.tmx')]), {
    code: 'file',
    file: 'keep.tmx',
    missing: 'sets/stones.tsx',
    reason: 'cannot read sets/stones.tsx: no such file',
  });
  const offline = () => Promise.reject(new Error('offline'));
  await assert.rejects(openLevel(text, { files: offline }), /stones.tsx: offline/);
});

test('all the tilesets and templates of a map are asked for at once, and once each', async () => {
  const asked = [];
  const files = async (path) => {
    asked.push(path);
    await null;
    assert.equal(asked.length, 4);
    return path.endsWith('.tx') ? '<template><object width="4" height="4"/></template>' : TILESET;
  };
  const objects = [...'abab'].map(
    (name, i) => `<object id="${i + 1}" template="${name}.tx" x="${i}" y="0"/>`,
  );
  const map = mapOf(`<tileset firstgid="1" source="a.tsx"/><tileset firstgid="9" source="b.tsx"/>
    <objectgroup name="Walls">${objects.join('')}</objectgroup>`);
  assert.equal((await openLevel(map, { files })).load(fogline).obstacles.length, 4);
});

test('a drop that could mean two things is refused', async () => {
  const maps = ['tiled/isometric.tmx', 'uvtt/cropped.dd2vtt'].map((path) => dropped(path));
  await assert.rejects(openLevel(maps), /several maps.*: isometric.tmx, cropped.dd2vtt/);
  assert.equal((await openLevel(maps, { path: 'cropped.dd2vtt' })).format, 'uvtt');
  const notes = Object.assign(new Blob(['{"title": "notes"}']), { name: 'notes.json' });
  const tileset = Object.assign(new Blob(['{"type": "tileset", "tilewidth": 8}']), {
    name: 'tiles.json',
  });
  assert.equal(
    (await openLevel([notes, tileset, dropped('foundry/inn-12.json')])).format,
    'foundry',
  );
  await assert.rejects(openLevel([tileset]), /tiles.json: this is a Tiled tileset/);
  await assert.rejects(openLevel([]), /no such file was given/);

  const twins = mapOf(
    '<tileset firstgid="1" source="a/stones.tsx"/><tileset firstgid="99" source="b/stones.tsx"/>',
  );
  await assert.rejects(
    openLevel(twins, { files: [dropped(KEEP[0])] }),
    /was taken for a\/stones.tsx/,
  );
});

test("a Universal VTT file's picture comes out, and findings name live blockers", async () => {
  const bytes = pngOf({ colourType: 2, depth: 8 });
  const map = JSON.parse(textOf('uvtt/cropped.dd2vtt'));
  const { picture } = await openLevel({ ...map, image: bytes.toString('base64') });
  assert.deepEqual(picture, { type: 'image/png', bytes: new Uint8Array(bytes) });
  assert.equal((await openLevel({ ...map, image: '?' })).picture, undefined);

  const file = await openLevel(`{"bounds": [-5, -5, 9, 5], "obstacles": [
    {"id": "west", "points": [[0, 0], [2, 0]]}, {"points": [[2.3, 0], [4, 0]]}]}`);
  const { blockers } = file.load(fogline).world;
  const [gap, ...others] = file.check().problems;
  assert.deepEqual([gap.kind, gap.actor, others], ['gap', null, []]);
  assert.match(gap.message, /^west misses wall#1 by 0.\d+/);
  assert.deepEqual([blockers[gap.blocker].id, blockers[gap.other].points[0]], ['west', [2.3, 0]]);
  assert.deepEqual(file.check({ maxGap: 0.1 }).problems, []);
});

async function assertPickedAlike(t, openPage) {
  const page = await openPage(t, '/test/pages/');
  await page.evaluate(() => (document.body.innerHTML = '<input type="file" multiple>'));
  const cells = new Uint8Array(Uint32Array.of(1, 0, 0, 1).buffer);
  const compressed = (name, codec, bytes) => [write(name, mapOf(TILESET + layerOf(codec, bytes)))];
  for (const paths of [
    KEEP.map(fixture),
    ['ldtk/keep.ldtk', 'ldtk/keep/Hall.ldtkl'].map(fixture),
    [fixture('heightmap/ridge.png')],
    compressed('gzip.tmx', 'gzip', gzipSync(cells)),
    compressed('zstd.tmx', 'zstd', zstdOf(cells)),
    compressed('short.tmx', 'zlib', deflateSync(cells).subarray(0, -6)),
    compressed('corrupt.tmx', 'zlib', cells),
  ]) {
    await page.setInputFiles('input', paths);
    const found = await page.evaluate(async (options) => {
      const { openLevel } = await import('/dist/index-levels.js');
      const opening = openLevel(document.querySelector('input').files, options);
      return opening.then(
        (file) => file.convert(),
        (error) => error.reason,
      );
    }, SCALES);
    const file = await assertReadAlike(
      paths.find((path) => !/\.(tsx|tx)$/.test(path)),
      SCALES,
    );
    assert.equal(found, file.reason ?? file.convert(), relative(ROOT, paths[0]));
  }
}

for (const browser of ['chromium', 'firefox']) {
  const openPage = useBrowser(browser);
  test(`${browser} reads what is picked in a file input as Node does`, (t) =>
    assertPickedAlike(t, openPage));
}
