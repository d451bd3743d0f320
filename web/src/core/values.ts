// WebAssembly turns anything into a number without complaint, so values are checked on the way in.
import { FoglineError } from './error.js';

/** A number that one world never issues twice. It is safe to keep in a save. */
export type ActorId = number & { readonly __brand: 'ActorId' };

export function refuse(name: string, wanted: string, value: unknown): never {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new FoglineError('argument', `${name} must be ${wanted}, not ${shown}`);
}

export function real(value: number, name: string): number {
  return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

/** As text, '0', '.' and 'false' would all be true. */
export function flag(value: boolean | number, name: string): number {
  const isFlag = typeof value !== 'string' && value !== undefined;
  return isFlag ? Number(Boolean(value)) : refuse(name, 'true or false', value);
}

export function whole(value: number, low: number, high: number, name: string): number {
  const fits = Number.isInteger(value) && value >= low && value <= high;
  return fits ? value : refuse(name, `a whole number from ${low} to ${high}`, value);
}

/** JavaScript's bit operators give signed results, so a mask may be negative. */
export function mask(value: number, name: string): number {
  return whole(value, -(2 ** 31), 2 ** 32 - 1, name);
}

export function wide(value: bigint | number, name: string): bigint {
  if (typeof value !== 'bigint') {
    return BigInt(whole(value, 0, Number.MAX_SAFE_INTEGER, name));
  }
  return BigInt.asUintN(64, value) === value ? value : refuse(name, 'of at most 64 bits', value);
}

export function numberOf(
  words: readonly (string | undefined)[],
  word: string,
  name: string,
): number {
  const index = typeof word === 'string' ? words.indexOf(word) : -1;
  return index >= 0 ? index : refuse(name, `one of ${words.filter(Boolean).join(', ')}`, word);
}

export function lengthOf(
  list: ArrayLike<unknown>,
  least: number,
  most: number,
  name: string,
): number {
  const { length } = list;
  if (length >= least && length <= most) {
    return length;
  }
  return refuse(`the length of ${name}`, least === most ? `${most}` : `at most ${most}`, length);
}

export function definedIn<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Fields;
}

export function lowerActor(id: ActorId | null): bigint {
  return id === null ? 0n : BigInt(whole(id, 1, Number.MAX_SAFE_INTEGER, "an actor's id"));
}

export function raiseActor(value: bigint): ActorId | null {
  return value === 0n ? null : (Number(value) as ActorId);
}
