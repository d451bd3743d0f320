import { FoglineError } from './error.js';
import type { Pointer, Scope } from './heap.js';

/** Something that holds WebAssembly memory until it, or what it was created from, is disposed. */
export abstract class Resource<Type extends string = string> {
  /** @internal */
  readonly scope: Scope;
  readonly #label: string;
  readonly #destroy: (scope: Scope, pointer: never) => void;
  readonly #parent: Resource | undefined;
  readonly #children = new Set<Resource>();
  #pointer: Pointer<Type> | undefined;

  /** @internal */
  constructor(
    label: string,
    owner: Resource | Scope,
    pointer: Pointer<Type>,
    destroy: (scope: Scope, pointer: Pointer<Type>) => void,
  ) {
    this.#label = label;
    this.#pointer = pointer;
    this.#destroy = destroy;
    if (owner instanceof Resource) {
      this.scope = owner.scope;
      this.#parent = owner;
      owner.#children.add(this);
    } else {
      this.scope = owner;
    }
  }

  /** @internal */
  get pointer(): Pointer<Type> {
    this.assertAlive();
    return this.#pointer as Pointer<Type>;
  }

  /** @internal */
  assertAlive(): void {
    if (this.#pointer === undefined) {
      throw new FoglineError('disposed', `this ${this.#label} has been disposed`);
    }
  }

  get disposed(): boolean {
    return this.#pointer === undefined;
  }

  /** Frees it and all that was created from it. A second call does nothing. */
  dispose(): void {
    if (this.#pointer === undefined) {
      return;
    }
    for (const child of this.#children) {
      child.dispose();
    }
    this.#destroy(this.scope, this.#pointer as never);
    this.#pointer = undefined;
    if (this.#parent) {
      this.#parent.#children.delete(this);
    }
  }
}
