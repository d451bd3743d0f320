// The tarball as a user gets it, with the README's examples.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { WEB } from '../tools/clang.js';
import { serve } from '../tools/server.js';
import { screenshot, useBrowser } from './support/browser.js';

const open = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
after(() => rmSync(folder, { recursive: true }));

function run(program, ...args) {
  try {
    return execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    return assert.fail(`${error.message}${error.stdout}`);
  }
}

const tool = (path, ...args) => run(process.execPath, join(WEB, 'node_modules', path), ...args);
const compile = (...args) => tool('typescript/bin/tsc', '--strict', '--target', 'es2022', ...args);

function borrow(name, installed = name) {
  rmSync(join(folder, 'node_modules', name), { force: true });
  symlinkSync(join(WEB, 'node_modules', installed), join(folder, 'node_modules', name));
}

writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
run('npm', 'pack', '--ignore-scripts', WEB);
run(
  'npm',
  'install',
  '--offline',
  '--no-audit',
  `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`,
);
const examples = [
  ...readFileSync(join(folder, 'node_modules/fogline/README.md'), 'utf8').matchAll(
    /```ts\n(.*?)```/gs,
  ),
];
assert.equal(examples.length, 3);
['first', 'three', 'excalibur'].forEach((name, i) =>
  writeFileSync(join(folder, `${name}.ts`), examples[i][1]),
);

test('alone in a folder, the first example type-checks and runs', () => {
  assert.deepEqual(
    readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['fogline'],
  );
  compile('--module', 'nodenext', 'first.ts');
  assert.equal(run(process.execPath, 'first.js'), 'false\ntrue\n');
});

test("the adapters' examples type-check, on both Excaliburs", () => {
  mkdirSync(join(folder, 'node_modules/@types'));
  ['three', '@types/three'].forEach((name) => borrow(name));
  for (const excalibur of ['excalibur-0.32', 'excalibur']) {
    borrow('excalibur', excalibur);
    compile('--module', 'preserve', '--noEmit', '--skipLibCheck', 'three.ts', 'excalibur.ts');
  }
});

for (const name of ['three', 'excalibur']) {
  test(`Vite builds the ${name} example with no configuration, and it shows fog`, async (t) => {
    borrow(name);
    writeFileSync(
      join(folder, 'index.html'),
      `<link rel="icon" href="data:,"><body style="margin:0"><script type="module" src="${name}.ts"></script>`,
    );
    tool('vite/bin/vite.js', 'build');
    const server = await serve(join(folder, 'dist'));
    t.after(server.close);
    const page = await open(t, `${server.url}/`, {
      viewport: name === 'three' ? { width: 300, height: 150 } : { width: 640, height: 480 },
    });
    await page.waitForSelector('canvas');
    // Excalibur's fog darkens its blue. Three's lightens its black.
    const showsFog = (picture) => {
      const contrast =
        picture.brightness(0.4, 0.4, 0.45, 0.45) - picture.brightness(0.01, 0.01, 0.05, 0.05);
      return name === 'three' ? contrast < -4 : contrast > 80;
    };
    for (let tries = 1; !showsFog(await screenshot(page, `vite-${name}`)); tries++) {
      assert.ok(tries < 40, 'no fog appeared');
    }
  });
}
