// Sends each player only what their team may know: a feed on the server, and a replica on the client.
import type { Awareness } from './awareness.js';
import { readList } from './core/arrays.js';
import type { Scope } from './core/heap.js';
import { checkKeys } from './core/keys.js';
import { Resource } from './core/resource.js';
import { giveSave, takeSave } from './core/saves.js';
import { type ActorId, wide } from './core/values.js';
import * as c from './generated/calls.js';
import {
  actorIdCodec,
  type AwarenessEvent,
  type Contact,
  contactCodec,
  eventCodec,
  type FeedInfo,
  feedOptionsKeys,
  type FeedOptions as FeedOptionsStruct,
} from './generated/structs.js';
import type { Grid } from './grid.js';
import type { World } from './world.js';

export interface FeedOptions extends FeedOptionsStruct {
  /** The tile fog whose cells it carries. By default it carries none. */
  grid?: Grid;
}

export interface ReplicaOptions extends Pick<FeedOptionsStruct, 'team' | 'session'> {
  /** Gets the server's map and the team's cells, to be asked and drawn as usual. Do not update it. */
  grid?: Grid;
}

/** What a team knows in one frame. Actors go by aliases, which count up from 1 as the team learns of them. */
export interface TeamView {
  /** Its blips, and then its allies, foes and expected foes by rising alias. */
  readonly contacts: Contact[];
  /** Since the last update or packet, oldest first. */
  readonly events: AwarenessEvent[];
  /** The awareness's clock, in seconds. */
  readonly time: number;
  /** The number of the feed's updates so far. */
  readonly frame: number;
}

export interface FeedView extends TeamView {
  /** The actor behind each contact, or null for a blip. Keep these on the server. */
  readonly actors: (ActorId | null)[];
}

export interface ReplicaView extends TeamView {
  /** For the client to send back. */
  readonly acknowledgement: number;
  /** False if the packet was a repeat or came too late, and so was skipped. */
  readonly isNew: boolean;
  /** Whether events were lost, because no packet came for more than `constants.FEED_HISTORY` frames. */
  readonly missedEvents: boolean;
}

function viewOf(scope: Scope, info: FeedInfo): TeamView {
  return {
    contacts: readList(scope, contactCodec, info.contacts, info.contactCount, info.contactSize),
    events: readList(scope, eventCodec, info.events, info.eventCount, info.eventSize),
    time: info.time,
    frame: info.frame,
  };
}

/** Follows one team on the server, and writes the packets for all of its clients. */
export class Feed extends Resource<'feed'> {
  readonly #grid: Grid | undefined;

  /** @internal */
  constructor(awareness: Awareness, options: FeedOptions = {}) {
    const { grid, ...fields } = checkKeys('FeedOptions', options, [...feedOptionsKeys, 'grid']);
    const { scope } = awareness;
    const pointer = c.feedCreate(
      scope,
      awareness.pointer,
      Resource.pointerOf(grid, 'grid', scope),
      fields,
    );
    super('feed', awareness, pointer, c.feedDestroy);
    this.#grid = grid;
  }

  /** Records a frame. Call it once after each `awareness.update`, however often you send. */
  update(): FeedView {
    const { scope } = this;
    this.#grid?.assertAlive();
    const info = c.feedUpdate(scope, this.pointer);
    const actors = readList(scope, actorIdCodec, info.actors, info.contactCount);
    return { ...viewOf(scope, info), actors };
  }

  /** The packet that takes a client to the last frame, from the latest acknowledgement that it has
   * sent. One that the feed does not know counts as 0, and gets everything. */
  write(acknowledgement = 0): Uint8Array {
    const { scope, pointer } = this;
    this.#grid?.assertAlive();
    return takeSave(scope.heap, (buffer, capacity) =>
      c.feedWrite(scope, pointer, wide(acknowledgement, 'acknowledgement'), buffer, capacity),
    );
  }
}

/** A client's copy of what its team knows. */
export class Replica extends Resource<'replica'> {
  /** @internal */
  constructor(world: World, options: ReplicaOptions = {}) {
    const { grid, ...fields } = checkKeys('ReplicaOptions', options, ['team', 'session', 'grid']);
    const { scope } = world;
    const pointer = c.replicaCreate(
      scope,
      world.pointer,
      Resource.pointerOf(grid, 'grid', scope),
      fields,
    );
    super('replica', grid ?? world, pointer, c.replicaDestroy);
  }

  /** Packets may come in any order, twice or never. A damaged or foreign one throws, and changes nothing. */
  apply(packet: Uint8Array | ArrayBuffer): ReplicaView {
    const { scope, pointer } = this;
    const info = giveSave(scope.heap, packet, (bytes, size) =>
      c.replicaApply(scope, pointer, bytes, size),
    );
    const { acknowledgement, isNew, missedEvents } = info;
    return {
      ...viewOf(scope, info),
      acknowledgement: Number(acknowledgement),
      isNew,
      missedEvents,
    };
  }
}
