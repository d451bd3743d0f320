// Keeps a world's blockers in step with the game's objects.
import type { Blocker, BlockerFields, Cylinder, Obstacle, Polygon, Wall } from './blockers.js';
import { putList, readList } from './core/arrays.js';
import { FoglineError } from './core/error.js';
import { type Heap, NULL, type Pointer, type Scope } from './core/heap.js';
import { checkSpelling } from './core/keys.js';
import { type Link, Links } from './core/links.js';
import { type ActorId, lengthOf, refuse } from './core/values.js';
import { assertWatchable } from './core/watch.js';
import * as c from './generated/calls.js';
import {
  type BlockerInfo,
  type BlockerOptions,
  blockerOptionsKeys,
  type Vec2,
  vec2Codec,
} from './generated/structs.js';

type WorldPointer = Pointer<'world'>;
type Shape = keyof typeof GEOMETRY;

const GEOMETRY = {
  cylinder: ['x', 'z', 'radius'],
  wall: ['points', 'radius'],
  polygon: ['polygon'],
  layer: [],
} as const;

const OPTIONS: readonly string[] = blockerOptionsKeys;
/** `death` is no slip, and haze that lacks its depth is refused anyway. */
const SPELLING_CHECKED = OPTIONS.filter((key) => key !== 'depth');

function shapeOf(obstacle: Obstacle): Shape {
  const { x, points, polygon } = obstacle as Partial<Cylinder & Wall & Polygon>;
  if (points && !polygon) {
    return 'wall';
  }
  if (polygon && !points) {
    return 'polygon';
  }
  if (x !== undefined && !points) {
    return 'cylinder';
  }
  throw new FoglineError(
    'argument',
    'an obstacle needs one shape: x, z and radius; points; or polygon',
  );
}

function outlineOf(obstacle: Obstacle, shape: Shape): { points: Vec2[]; radius: number } {
  const { x, z, radius, points, polygon } = obstacle as Cylinder & Wall & Polygon;
  if (shape === 'cylinder') {
    return { points: [{ x, z }], radius };
  }
  return {
    points: (shape === 'wall' ? points : polygon).map((point) => {
      lengthOf(point, 2, 2, 'a point [x, z]');
      return { x: point[0], z: point[1] };
    }),
    radius: shape === 'wall' ? ((obstacle as Wall).radius ?? 0) : 0,
  };
}

/** On anything but haze, `depth` is the game's own: a box's size, or a sprite's order. */
export function optionsOf(blocker: BlockerFields): BlockerOptions {
  const { minY, maxY, channels, active, openDiagonals, user, mode, followsGround } = blocker;
  const depth = mode === 'haze' ? blocker.depth : undefined;
  if (mode === 'haze' && !(depth !== undefined && depth > 0)) {
    refuse('the depth of haze', 'above 0', depth);
  }
  const options = { minY, maxY, channels, active, openDiagonals, user, mode, depth, followsGround };
  return options satisfies Record<keyof BlockerOptions, unknown>;
}

/** A gate that rises one field at a time is upside down for a moment, and then blocks nothing. */
function withEmptySpanInactive(options: BlockerOptions): BlockerOptions {
  const { minY = -Infinity, maxY = Infinity } = options;
  return minY > maxY ? { ...options, maxY: minY, active: false } : options;
}

export interface BlockerLink extends Link {
  readonly shape: Shape;
}

export const linkFor = (id: bigint, shape: Shape): BlockerLink => ({
  id,
  shape,
  keys: [...GEOMETRY[shape], ...OPTIONS],
});

/** The fields that say where an obstacle is, as the core has them. */
export function placeOf(scope: Scope, shape: Shape, info: BlockerInfo): object {
  const outline = readList(scope, vec2Codec, info.points, info.pointCount);
  const points = outline.map(({ x, z }) => [x, z]);
  return shape === 'cylinder'
    ? { ...outline[0] }
    : { [shape === 'wall' ? 'points' : shape]: points };
}

export class Registry implements Scope {
  /** Set once the world exists. */
  world: WorldPointer = NULL;
  readonly links = new Links<Blocker, BlockerLink>((blocker, key) =>
    OPTIONS.includes(key) ? this.#pushOptions(blocker) : this.#pushGeometry(blocker),
  );
  /** The body that each actor carries. */
  carried = new Map<ActorId, Blocker>();

  constructor(readonly heap: Heap) {}

  #linkOf(blocker: Blocker): BlockerLink {
    const link = this.links.linkOf(blocker);
    if (!link) {
      throw new FoglineError('staleId', 'the blocker is not in this world');
    }
    return link;
  }

  idOf(blocker: Blocker | null): bigint {
    return blocker === null ? 0n : this.#linkOf(blocker).id;
  }

  blockerOf(id: bigint): Blocker | null {
    return this.links.itemOf(id) ?? null;
  }

  /** `add` makes the call that creates the blocker, in a scope that catches its new id. */
  adopt(blocker: Blocker, add: (scope: Scope) => unknown, shape: Shape = 'layer'): void {
    if (this.links.linkOf(blocker)) {
      throw new FoglineError('state', 'the blocker is already in this world');
    }
    assertWatchable(blocker);
    let id = 0n;
    const blockerOf = (issued: bigint): Blocker => {
      id = issued;
      return blocker;
    };
    this.heap.withScratch(() =>
      add({ heap: this.heap, idOf: (other) => this.idOf(other), blockerOf }),
    );
    this.links.add(blocker, linkFor(id, shape));
  }

  addObstacle(obstacle: Obstacle): void {
    const shape = shapeOf(obstacle);
    checkSpelling(`a ${shape}`, obstacle, [...GEOMETRY[shape], ...SPELLING_CHECKED]);
    const options = optionsOf(obstacle);
    const { points, radius } = outlineOf(obstacle, shape);
    const add = (scope: Scope): unknown => {
      if (shape === 'cylinder') {
        return c.worldAddCylinder(scope, this.world, obstacle as Cylinder, radius, options);
      }
      const at = putList(scope, vec2Codec, points);
      return shape === 'wall'
        ? c.worldAddWall(scope, this.world, at, points.length, radius, options)
        : c.worldAddPolygon(scope, this.world, at, points.length, options);
    };
    this.adopt(obstacle, add, shape);
  }

  #pushOptions(blocker: Blocker): void {
    c.worldSetBlockerOptions(this, this.world, blocker, withEmptySpanInactive(optionsOf(blocker)));
  }

  #pushGeometry(blocker: Blocker): void {
    const { shape } = this.#linkOf(blocker);
    if (shape !== 'layer') {
      const { points, radius } = outlineOf(blocker as Obstacle, shape);
      this.heap.withScratch(() => {
        c.worldMoveObstacle(
          this,
          this.world,
          blocker,
          putList(this, vec2Codec, points),
          points.length,
          radius,
        );
      });
    }
  }

  refresh(blocker: Blocker): void {
    this.links.edits++;
    this.#pushGeometry(blocker);
    this.#pushOptions(blocker);
  }

  /** Notes the body that an actor carries from now on, if any. */
  setCarried(actor: ActorId, body: Blocker | null | undefined): void {
    if (body) {
      this.carried.set(actor, body);
    } else {
      this.carried.delete(actor);
    }
  }

  /** After an actor has moved, writes where its body now is into the game's object. */
  followCarried(actor: ActorId): void {
    const body = this.carried.get(actor);
    const shape = body && this.links.linkOf(body)?.shape;
    if (!body || !shape) {
      return;
    }
    const { info, options } = c.worldGetBlocker(this, this.world, body);
    const span = Object.entries({ minY: options.minY, maxY: options.maxY }).filter(([, y]) =>
      Number.isFinite(y),
    );
    this.links.follow(body, [...Object.entries(placeOf(this, shape, info)), ...span]);
  }
}
