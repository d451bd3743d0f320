// `loadLevel`: the reader of Fogline's own JSON alone, which needs nothing that must be awaited.
import { refuse } from '../core/values.js';
import { decode } from '../core/wasm.js';
import type { Fogline } from '../fogline.js';
import { wasm } from '../generated/wasm-native-reader.js';
import { createLevel, type Level } from './level.js';
import { LevelError, PARSED, Reader } from './reader.js';

let compiled: WebAssembly.Module | undefined;

/** @internal */
export function loadLevel(fogline: Fogline, source: string | object, name: string): Level {
  if (source instanceof Promise || source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    refuse('a level', 'text or parsed JSON', source.constructor.name);
  }
  const parsed = typeof source === 'object' && source !== null ? source : undefined;
  const bytes = new TextEncoder().encode(parsed ? PARSED : (source as string));
  compiled ??= new WebAssembly.Module(decode(wasm));
  const reader = new Reader(compiled, { file: () => bytes, parsed });
  const level = reader.load(name, {});
  if (!(level instanceof LevelError)) {
    return createLevel(fogline, reader, level);
  }
  if (level.reason.startsWith('not a level')) {
    const reason =
      "not a level in Fogline's own format. openLevel from 'fogline/levels' reads the others";
    throw new LevelError(level.code, level.file, level.place, reason);
  }
  throw level;
}
