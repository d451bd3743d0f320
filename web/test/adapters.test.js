// The adapters in Chromium, on the pages in pages/.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from './support/browser.js';
import { near } from './support/checks.js';

const open = useBrowser();

async function moduleOn(t, file, options) {
  const page = await open(t, '/test/pages/', options);
  return (name, argument) =>
    page.evaluate(
      async ([f, n, a]) => (await import(f))[n](a),
      [`/test/pages/${file}`, name, argument],
    );
}

test('the Three.js overlay', async (t) => {
  const call = await moduleOn(t, 'overlay.js');
  for (const [name, options] of Object.entries({
    'an orthographic camera': {},
    'a perspective camera': { perspective: true },
    'the depth of a slope': { perspective: true, hilly: true },
  })) {
    await t.test(`is one draw call, lies on the ground and frees all, with ${name}`, async () => {
      const { worst, shades, start, fogged, end } = await call('measure', options);
      assert.ok(worst < 0.02 && shades > 30, `off by ${worst}, with ${shades} shades`);
      assert.deepEqual(
        fogged,
        Object.fromEntries(Object.entries(start).map(([key, count]) => [key, count + 1])),
      );
      assert.deepEqual(end, start);
    });
  }
});

for (const [excalibur, version] of [
  ['excalibur-0.32', /^0\.32\./],
  ['excalibur', /^1\./],
]) {
  test(`FOW on ${excalibur}`, async (t) => {
    const call = await moduleOn(t, 'fow.js', { excalibur });
    assert.match(await call('version'), version);

    await t.test('clears nothing while dirtyTiles is undefined', async () => {
      assert.deepEqual(await call('withoutDirtyTiles'), {
        without: '1'.repeat(120),
        fogAtFirst: true,
        fogAtSecond: false,
      });
    });
    for (const kind of ['IsometricMap', 'TileMap']) {
      await t.test(`equals a scan of every tile on every fifth update: ${kind}`, async () => {
        const steps = await call('walk', kind);
        steps.forEach(([ours, scanned]) => assert.deepEqual(ours, scanned));
        assert.ok(new Set(steps.map(([ours]) => ours.flags)).size > 4);
      });
      await t.test(`is blocked by solid tiles, and fog returns: ${kind}`, async () => {
        assert.deepEqual(await call('door', kind), [
          'unseen true',
          'visible false',
          'explored true',
          'visible false',
          'explored true',
        ]);
      });
      await t.test(`draws each tile's state over a plain map: ${kind}`, async () => {
        const { all, first, second } = await call('drawLayer', kind);
        assert.deepEqual([first[0], second[0], all[0][0]], ['explored', 'visible', 'unseen']);
        all.forEach(([state, brightness]) =>
          near(brightness, { unseen: 0, explored: 127, visible: 255 }[state], 3),
        );
      });
    }
  });
}
