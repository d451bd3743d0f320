// One save, hash and snapshot for a world, its tile fog and its awareness.
import type { Awareness } from './awareness.js';
import { FoglineError } from './core/error.js';
import type { Pointer } from './core/heap.js';
import { checkKeys } from './core/keys.js';
import { Resource } from './core/resource.js';
import { giveSave, takeSave } from './core/saves.js';
import * as c from './generated/calls.js';
import type { Grid } from './grid.js';
import { captureObjects, loadObjects, type ObjectStates, restoreObjects } from './match-objects.js';
import type { World } from './world.js';

/** What a match has besides its world. No team may see by another grid. */
export interface MatchParts {
  grid?: Grid;
  awareness?: Awareness;
}

type Pointers = [Pointer<'world'>, Pointer<'grid'>, Pointer<'awareness'>];

/** After a load or a restore, the same calls give the same actors and the same bits as in a run that never stopped. */
export class Match {
  readonly world: World;
  readonly grid: Grid | undefined;
  readonly awareness: Awareness | undefined;

  /** @internal */
  constructor(world: World, parts: MatchParts = {}) {
    const { grid, awareness } = checkKeys('MatchParts', parts, ['grid', 'awareness']);
    this.world = world;
    this.grid = grid;
    this.awareness = awareness;
    this.pointers();
  }

  /** It throws if any part has been disposed, or is of another kind or world. @internal */
  pointers(): Pointers {
    const { scope, pointer } = this.world;
    return [
      pointer,
      Resource.pointerOf(this.grid, 'grid', scope),
      Resource.pointerOf(this.awareness, 'awareness', scope),
    ];
  }

  /** The same bytes as the native library's. They hold every team's secrets. */
  save(): Uint8Array {
    const { scope } = this.world;
    return takeSave(scope.heap, (buffer, capacity) =>
      c.matchSave(scope, ...this.pointers(), buffer, capacity),
    );
  }

  /** Replaces everything, so the parts may be new. A blocker or light keeps its object if the game has
   * added and removed them as before the save. The others get new objects, without an `id`, which
   * `world.blockers` and `world.lights` list last. */
  load(save: Uint8Array | ArrayBuffer): void {
    const { scope } = this.world;
    giveSave(scope.heap, save, (bytes, size) =>
      c.matchLoad(scope, ...this.pointers(), bytes, size),
    );
    loadObjects(this.world);
  }

  /** Of all that a save holds, but for `user` values, names and where cells are on the screen. */
  hash(): bigint {
    const { scope } = this.world;
    const hash = c.matchHash(scope, ...this.pointers());
    if (hash === 0n) {
      throw new FoglineError('argument', "a team sees by a grid that is not the match's");
    }
    return hash;
  }

  /** It holds nothing until it has captured. Keep a ring of them, and reuse them. */
  createSnapshot(): MatchSnapshot {
    return new MatchSnapshot(this);
  }
}

/** A copy of a match for rollback. The game's own blockers and lights come back too, with the fields that they had. */
export class MatchSnapshot extends Resource<'match_snapshot'> {
  readonly #match: Match;
  #objects: ObjectStates | undefined;

  /** @internal */
  constructor(match: Match) {
    const pointer = c.matchSnapshotCreate(match.world.scope, ...match.pointers());
    super('snapshot', match.grid ?? match.world, pointer, c.matchSnapshotDestroy);
    this.#match = match;
  }

  capture(): void {
    this.#match.awareness?.assertAlive();
    c.matchCapture(this.scope, this.pointer);
    this.#objects = captureObjects(this.#match.world, this.#objects);
  }

  restore(): void {
    this.#match.awareness?.assertAlive();
    c.matchRestore(this.scope, this.pointer);
    restoreObjects(this.#match.world, this.#objects as ObjectStates);
  }
}
