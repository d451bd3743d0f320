import { FoglineError } from './error.js';
import { NULL, type Pointer, type Scope } from './heap.js';
import { refuse } from './values.js';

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

  /** For an optional argument. WebAssembly would take any pointer for any other. @internal */
  static pointerOf<Type extends 'grid' | 'awareness'>(
    given: Resource<Type> | undefined,
    label: Type,
    scope: Scope,
  ): Pointer<Type> {
    if (!given) {
      return NULL;
    }
    if (!(given instanceof Resource) || given.#label !== label) {
      refuse(`the ${label}`, `of the kind '${label}'`, given.constructor.name);
    }
    if (given.scope !== scope) {
      throw new FoglineError('argument', `the ${label} is of another world`);
    }
    return given.pointer;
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
