// Arrays on their way into and out of WebAssembly. The `put` functions take scratch.
import { type CellRect, type Vec2, vec2Codec, type Vec3, vec3Codec } from '../generated/structs.js';
import { FoglineError } from './error.js';
import { type Codec, type Heap, NULL, type Pointer, type Scope } from './heap.js';
import { flag, lengthOf, refuse, whole } from './values.js';

/** Points as objects, or packed as x, y, z. */
export type Points = readonly Vec3[] | Float32Array;

export function cellCount({ columns, rows }: CellRect): number {
  return whole(columns, 0, 2 ** 31 - 1, 'columns') * whole(rows, 0, 2 ** 31 - 1, 'rows');
}

export function putBytes<Type extends 'uint8_t' | 'void'>(
  heap: Heap,
  values: ArrayLike<number>,
  count: number,
  name: string,
): Pointer<Type> {
  const at = heap.scratch<Type>(lengthOf(values, count, count, name));
  heap.bytes.set(values, at);
  return at;
}

/** As bytes, 256 would wrap to false. */
export function putFlags(
  heap: Heap,
  flags: ArrayLike<number | boolean>,
  count: number,
  name: string,
): Pointer<'uint8_t'> {
  const bytes =
    flags instanceof Uint8Array ? flags : Uint8Array.from(flags, (each) => flag(each ?? 0, name));
  return putBytes(heap, bytes, count, name);
}

export function putFloats(
  heap: Heap,
  values: ArrayLike<number>,
  count: number,
  name: string,
): Pointer<'float'> {
  const at = heap.scratch<'float'>(4 * lengthOf(values, count, count, name));
  heap.floatsAt(at, count).set(values);
  return at;
}

export function putList<Name extends string, In>(
  scope: Scope,
  codec: Codec<Name, In, unknown>,
  values: readonly In[],
): Pointer<Name> {
  const isArray: boolean = Array.isArray(values);
  if (!isArray) {
    refuse(`a list of ${codec.name}`, 'an array', values?.constructor.name);
  }
  const at = scope.heap.scratch<Name>(values.length * codec.size);
  for (const [index, value] of values.entries()) {
    codec.write(scope, at + index * codec.size, value);
  }
  return at;
}

export function putPoints(
  scope: Scope,
  points: Points,
): { at: Pointer<'vec3'>; count: number; stride: number } {
  if (!(points instanceof Float32Array)) {
    return { at: putList(scope, vec3Codec, points), count: points.length, stride: vec3Codec.size };
  }
  if (points.length % 3 !== 0) {
    refuse('the length of packed points', 'a multiple of 3', points.length);
  }
  const at: number = putFloats(scope.heap, points, points.length, 'points');
  return {
    at: at as Pointer<'vec3'>,
    count: points.length / 3,
    stride: 3 * points.BYTES_PER_ELEMENT,
  };
}

/** As objects, or packed as x, z. */
export function putDirections(
  scope: Scope,
  directions: readonly Vec2[] | Float32Array,
  count: number,
): Pointer<'vec2'> {
  if (directions instanceof Float32Array) {
    const at: number = putFloats(scope.heap, directions, 2 * count, 'facings');
    return at as Pointer<'vec2'>;
  }
  lengthOf(directions, count, count, 'facings');
  return putList(scope, vec2Codec, directions);
}

export function readList<Name extends string, Out>(
  scope: Scope,
  codec: Codec<Name, never, Out>,
  at: Pointer<Name>,
  count: number,
  stride = codec.size,
): Out[] {
  const list: Out[] = [];
  for (let index = 0; index < count; index++) {
    list.push(codec.read(scope, at + index * stride));
  }
  return list;
}

/** Returns the bytes that `fill` writes, in `into` if that is given. */
export function takeBytes<Type extends string>(
  heap: Heap,
  count: number,
  fill: (at: Pointer<Type>) => unknown,
  into?: Uint8Array,
): Uint8Array {
  return heap.withScratch(() => {
    const at = heap.scratch<Type>(into ? lengthOf(into, count, count, 'the result') : count);
    fill(at);
    const result = into ?? new Uint8Array(count);
    result.set(heap.bytesAt(at, count));
    return result;
  });
}

/** For calls that return how many there are, and with a null array do only that. */
export function takeList<Name extends string, Out>(
  scope: Scope,
  codec: Codec<Name, never, Out>,
  fill: (at: Pointer<Name>, capacity: number) => number,
  capacity = 64,
): Out[] {
  return scope.heap.withScratch(() => {
    const at = scope.heap.scratch<Name>(capacity * codec.size);
    try {
      return readList(scope, codec, at, fill(at, capacity));
    } catch (error) {
      if (error instanceof FoglineError && error.code === 'bufferSize') {
        return takeList(scope, codec, fill, fill(NULL, 0));
      }
      throw error;
    }
  });
}

/** A copy of the value as the core holds it, with the defaults filled in. */
export function withDefaults<In, Out>(scope: Scope, codec: Codec<string, In, Out>, value: In): Out {
  return scope.heap.withScratch(() => codec.read(scope, putList(scope, codec, [value])));
}
