// Brings the game's blockers and lights into line with a match that has been restored or loaded.
import type { Blocker } from './blockers.js';
import { withDefaults } from './core/arrays.js';
import type { Scope } from './core/heap.js';
import type { Link, Links } from './core/links.js';
import type { ActorId } from './core/values.js';
import * as c from './generated/calls.js';
import { MIN_RADIUS } from './generated/constants.js';
import {
  type BlockerInfo,
  blockerOptionsCodec,
  readLayout,
  readTerrain,
} from './generated/structs.js';
import { terrainLayerOf, tileLayerOf } from './layers.js';
import { type Light, LIGHT_KEYS } from './lights.js';
import { type BlockerLink, linkFor, placeOf } from './registry.js';
import type { World } from './world.js';

type Fields = [key: string, value: unknown][];

interface State<Item, Kind> {
  readonly item: Item;
  readonly link: Kind;
  readonly fields: Fields;
}

interface States<Item, Kind> {
  readonly edits: number;
  readonly list: readonly State<Item, Kind>[];
}

/** The fields are kept as JavaScript has them, since the core rounds them to floats. */
export interface ObjectStates {
  readonly blockers: States<Blocker, BlockerLink>;
  readonly lights: States<Light, Link>;
  readonly carried: ReadonlyMap<ActorId, Blocker>;
}

function capture<Item extends object, Kind extends Link>(
  links: Links<Item, Kind>,
  last: States<Item, Kind> | undefined,
): States<Item, Kind> {
  if (last?.edits === links.edits) {
    return last;
  }
  const list = links.list().map((item) => {
    const link = links.linkOf(item) as Kind;
    return {
      item,
      link,
      fields: link.keys.map((key): Fields[number] => [key, Reflect.get(item, key)]),
    };
  });
  return { edits: links.edits, list };
}

function replace<Item extends object, Kind extends Link>(
  links: Links<Item, Kind>,
  list: readonly State<Item, Kind>[],
): void {
  const wanted = new Map(list.map(({ item, link }) => [item, link]));
  for (const item of links.list()) {
    if (wanted.get(item) !== links.linkOf(item)) {
      links.remove(item);
    }
  }
  for (const { item, link, fields } of list) {
    links.add(item, link);
    links.follow(
      item,
      fields.filter(([key, value]) => !Object.is(Reflect.get(item, key), value)),
    );
  }
}

export function captureObjects(world: World, last: ObjectStates | undefined): ObjectStates {
  return {
    blockers: capture(world.registry.links, last?.blockers),
    lights: capture(world.lightLinks, last?.lights),
    carried: new Map(world.registry.carried),
  };
}

export function restoreObjects(world: World, { blockers, lights, carried }: ObjectStates): void {
  if (blockers.edits !== world.registry.links.edits) {
    replace(world.registry.links, blockers.list);
  }
  if (lights.edits !== world.lightLinks.edits) {
    replace(world.lightLinks, lights.list);
  }
  world.registry.carried = new Map(carried);
}

/** Whether the core would hold `own` as `saved`. */
function roundsTo(own: unknown, saved: unknown): boolean {
  if (typeof own === 'number' && typeof saved === 'number') {
    return Object.is(own, saved) || Math.fround(own) === saved;
  }
  if (typeof own !== 'object' || typeof saved !== 'object' || !own || !saved) {
    return own === saved;
  }
  const keys = [...Object.keys(own), ...Object.keys(saved)];
  return keys.every((key) => roundsTo(Reflect.get(own, key), Reflect.get(saved, key)));
}

function changedFields(own: object, saved: object, defaults: object = {}): Fields {
  return Object.entries(saved).filter(
    ([key, value]) => !roundsTo(Reflect.get(own, key) ?? Reflect.get(defaults, key) ?? null, value),
  );
}

/** The game's layer if it has the saved one's cells, or else a new one. */
function layerFor(world: World, info: BlockerInfo, own: Blocker | undefined): Blocker {
  if (info.kind === 'tiles') {
    const layout = readLayout(world.scope, info.layout);
    const fits =
      own &&
      'getTiles' in own &&
      roundsTo({ column: 0, row: 0, ...own.layout.cells }, layout.cells);
    return fits ? own : tileLayerOf(world, {}, layout);
  }
  const grid = readTerrain(world.scope, info.terrain);
  const fits =
    own && 'setHeights' in own && own.grid.columns === grid.columns && own.grid.rows === grid.rows;
  return fits ? own : terrainLayerOf(world, {}, grid);
}

function loadedBlockers(world: World): State<Blocker, BlockerLink>[] {
  const { links } = world.registry;
  // In this scope a blocker is its id.
  const bare = {
    heap: world.scope.heap,
    idOf: (id: bigint | null) => id ?? 0n,
    blockerOf: (id: bigint) => id || null,
  } as unknown as Scope;
  const defaults = withDefaults(bare, blockerOptionsCodec, {});
  const list = [];
  for (let next = null; (next = c.worldNextBlocker(bare, world.pointer, next));) {
    const id = next as unknown as bigint;
    const { info, options } = c.worldGetBlocker(bare, world.pointer, next);
    const shape = info.kind === 'tiles' || info.kind === 'terrain' ? 'layer' : info.kind;
    const found = links.itemOf(id);
    const own =
      found && links.linkOf(found)?.shape === shape && !Object.isFrozen(found) ? found : undefined;
    const item = shape === 'layer' ? layerFor(world, info, own) : (own ?? ({} as Blocker));
    const saved = {
      ...(shape !== 'layer' && placeOf(bare, shape, info)),
      ...((shape === 'cylinder' || shape === 'wall') && { radius: info.radius }),
      ...options,
      // On anything but haze, `depth` is the game's own.
      depth: options.mode === 'haze' ? options.depth : (item.depth ?? 0),
    };
    const fields = changedFields(item, saved, {
      ...defaults,
      ...(own && shape === 'wall' && { radius: MIN_RADIUS }),
    });
    list.push({ item, link: links.linkOf(item) ?? linkFor(id, shape), fields });
  }
  return list;
}

function loadedLights(world: World): State<Light, Link>[] {
  const { scope, pointer, lightLinks } = world;
  const list = [];
  for (let id = 0n; (id = c.worldNextLight(scope, pointer, id));) {
    const { position, ...rest } = c.worldGetLight(scope, pointer, id);
    const saved = { ...position, ...rest, colour: Array.from(rest.colour) };
    const item = lightLinks.itemOf(id) ?? Object.preventExtensions({ id: '', ...saved });
    list.push({
      item,
      link: lightLinks.linkOf(item) ?? { id, keys: LIGHT_KEYS },
      fields: changedFields(item, saved),
    });
  }
  return list;
}

/** A save does not hold the order of adding. The game's own objects keep theirs, and new ones follow. */
function replaceInOrder<Item extends object, Kind extends Link>(
  links: Links<Item, Kind>,
  list: State<Item, Kind>[],
): void {
  const places = new Map(links.list().map((item, index) => [item, index]));
  const placeInList = ({ item }: State<Item, Kind>): number => places.get(item) ?? places.size;
  replace(
    links,
    list.sort((a, b) => placeInList(a) - placeInList(b)),
  );
}

export function loadObjects(world: World): void {
  replaceInOrder(world.registry.links, loadedBlockers(world));
  replaceInOrder(world.lightLinks, loadedLights(world));
  world.registry.carried = new Map();
  for (const actor of world.actors) {
    const { carriesBody, body } = world.getActor(actor);
    world.registry.setCarried(actor, carriesBody ? body : null);
  }
}
