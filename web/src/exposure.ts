import type { Awareness } from './awareness.js';
import { cellCount, putList } from './core/arrays.js';
import type { Scope } from './core/heap.js';
import { checkKeys } from './core/keys.js';
import { Resource } from './core/resource.js';
import type { ActorId } from './core/values.js';
import * as c from './generated/calls.js';
import {
  actorIdCodec,
  type CellRect,
  type Layout,
  questionKeys,
  type QuestionStruct,
  type Vec2,
} from './generated/structs.js';

/** Who asks, about which observers, and for what figure. */
export interface Question extends Omit<QuestionStruct, 'observers' | 'observerCount'> {
  /** Only these actors are observers, whatever their teams. With an empty list nobody is. */
  observers?: readonly ActorId[];
}

/** Takes scratch. */
export function putQuestion(scope: Scope, question: Question): QuestionStruct {
  const keys = questionKeys.filter((key) => key !== 'observerCount');
  const { observers, ...fields } = checkKeys('Question', question, keys);
  if (!observers) {
    return fields;
  }
  // To the core an empty list means no list, so the null actor stands for nobody.
  const list = observers.length === 0 ? [null as unknown as ActorId] : observers;
  return { ...fields, observers: putList(scope, actorIdCodec, list), observerCount: list.length };
}

/** How many observers would see a figure in each cell of a layout. */
export class ExposureMap extends Resource<'exposure'> {
  readonly #counts: Uint8Array;

  /** @internal */
  constructor(awareness: Awareness, layout: Layout) {
    const pointer = c.exposureCreate(awareness.scope, awareness.pointer, layout);
    super('exposure map', awareness, pointer, c.exposureDestroy);
    this.#counts = new Uint8Array(cellCount(layout.cells as CellRect));
  }

  /** Returns how many observers reach the layout. */
  update(question: Question = {}): number {
    const { scope, pointer } = this;
    const { counts, observerCount } = scope.heap.withScratch(() =>
      c.exposureUpdate(scope, pointer, putQuestion(scope, question)),
    );
    this.#counts.set(scope.heap.bytesAt(counts, this.#counts.length));
    return observerCount;
  }

  /** Row by row, as of the last update: up to 254, or `constants.EXPOSURE_SOLID` inside a wall.
   * Always the same array. */
  get counts(): Uint8Array {
    this.assertAlive();
    return this.#counts;
  }

  /** The centre of the nearest open cell that nobody sees, as of the last update. */
  findHiding(from: Vec2): Vec2 | null {
    const { place, found } = c.exposureFindHiding(this.scope, this.pointer, from);
    return found ? place : null;
  }
}
