// Builds the package into dist/.
import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, WEB } from './clang.js';
import './generate.js';

rmSync(join(WEB, 'dist'), { recursive: true, force: true });
execFileSync(process.execPath, [join(WEB, 'node_modules/typescript/bin/tsc')], {
  cwd: WEB,
  stdio: 'inherit',
});
copyFileSync(join(ROOT, 'LICENSE'), join(WEB, 'LICENSE'));
