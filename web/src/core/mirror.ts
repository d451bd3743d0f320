import type { Heap } from './heap.js';

/** A JavaScript copy of an array that stays in one place in the core. Unlike a view of the core's
 * memory, the copy is never detached. */
export class Mirror<Values extends Float32Array | Uint8Array> {
  readonly #heap: Heap;
  readonly #at: number;
  readonly #target: Uint8Array;
  #source: Uint8Array;

  constructor(
    heap: Heap,
    at: number,
    readonly values: Values,
  ) {
    this.#heap = heap;
    this.#at = at;
    this.#target = new Uint8Array(values.buffer);
    this.#source = heap.bytesAt(at, values.byteLength);
    this.refresh();
  }

  refresh(): void {
    if (this.#source.length === 0) {
      this.#source = this.#heap.bytesAt(this.#at, this.#target.length);
    }
    this.#target.set(this.#source);
  }
}
