// Writes src/generated: the core as WebAssembly, and bindings for it made from the public headers.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { writeCalls } from './bindings/calls.js';
import { readHeaders } from './bindings/headers.js';
import { writeConstants, writeStructs } from './bindings/structs.js';
import { compileCore, link, WEB } from './clang.js';

const api = await readHeaders();
const wasm = await link('fogline', await compileCore(), [
  'malloc',
  'free',
  ...api.functions.map(({ name }) => name),
]);
const structs = writeStructs(api);
const files = {
  constants: writeConstants(api),
  structs,
  calls: writeCalls(api, structs),
  // As text it needs no fetch, no file system and no help from a bundler.
  wasm: `export const WASM_BASE64: string = '${wasm.toString('base64')}';`,
};

const folder = join(WEB, 'src', 'generated');
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  writeFileSync(join(folder, `${name}.ts`), `// Written by tools/generate.js.\n${text}\n`);
}
console.log(`WebAssembly: ${wasm.length} bytes, ${gzipSync(wasm, { level: 9 }).length} gzipped`);
