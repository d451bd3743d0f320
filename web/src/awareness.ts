import { type Points, putList, putPoints, takeList } from './core/arrays.js';
import { NULL } from './core/heap.js';
import { Resource } from './core/resource.js';
import { giveSave, takeSave } from './core/saves.js';
import type { ActorId } from './core/values.js';
import { ExposureMap, putQuestion, type Question } from './exposure.js';
import { Feed, type FeedOptions } from './feed.js';
import * as c from './generated/calls.js';
import {
  actorIdCodec,
  type AwarenessEvent,
  type AwarenessInfo,
  type AwarenessOptions,
  type AwarenessReport,
  type Contact,
  contactCodec,
  eventCodec,
  type Focus,
  type FocusKind,
  idChangeCodec,
  type Layout,
  type Perception,
  type Reason,
  type Sighting,
  sightingCodec,
  type TargetFilter,
  type Telemetry,
  type TelemetryQuery,
  type Traits,
  type Vec3,
} from './generated/structs.js';
import type { Grid } from './grid.js';
import type { World } from './world.js';

/** Who sees whom, what each team knows, and whom an actor may target. Queries answer for the world
 * as it is now; events, memories and fades advance in `update`. */
export class Awareness extends Resource<'awareness'> {
  readonly world: World;

  /** @internal */
  constructor(world: World, options?: AwarenessOptions) {
    super(
      'awareness',
      world,
      c.awarenessCreate(world.scope, world.pointer, options),
      c.awarenessDestroy,
    );
    this.world = world;
  }

  /** Call once a tick, after moving, with the seconds since the last call. */
  update(elapsed: number): void {
    c.awarenessUpdate(this.scope, this.pointer, elapsed);
  }

  get info(): AwarenessInfo {
    return c.awarenessGetInfo(this.scope, this.pointer);
  }

  /** Of the last update, team by team. */
  get events(): AwarenessEvent[] {
    const { scope, pointer } = this;
    return takeList(
      scope,
      eventCodec,
      (at, capacity) => c.awarenessReadEvents(scope, pointer, 0, at, capacity, eventCodec.size),
      this.info.eventCount,
    );
  }

  getTraits(actor: ActorId): Required<Traits> {
    return c.awarenessGetTraits(this.scope, this.pointer, actor);
  }

  /** Replaces all of them. */
  setTraits(actor: ActorId, traits: Traits): void {
    c.awarenessSetTraits(this.scope, this.pointer, actor, traits);
  }

  /** Has a team see the foes that its cells of the tile fog show, as of the last scan. Without a
   * grid it goes back to lines. A grid that has no map, or has been disposed, shows nothing. */
  setGrid(team: number, grid?: Grid): void {
    const pointer = Resource.pointerOf(grid, 'grid', this.scope);
    c.awarenessSetGrid(this.scope, this.pointer, team, pointer);
  }

  /** An actor as a team last saw it. It is safe to show to that team's player. */
  contact(actor: ActorId, team = 0): Contact {
    return c.awarenessGetContact(this.scope, this.pointer, team, actor);
  }

  /** The foes that a team sees or remembers, and its blips. */
  contacts(team = 0): Contact[] {
    const { scope, pointer } = this;
    return takeList(scope, contactCodec, (at, capacity) =>
      c.awarenessListContacts(scope, pointer, team, at, capacity, contactCodec.size),
    );
  }

  /** What one actor knows by itself, with its meter for each foe. */
  ownContacts(actor: ActorId): Contact[] {
    const { scope, pointer } = this;
    return takeList(scope, contactCodec, (at, capacity) =>
      c.awarenessListOwnContacts(scope, pointer, actor, at, capacity, contactCodec.size),
    );
  }

  /** Tells an actor or a team something that it has not perceived. It shows in contacts at once. */
  report(report: AwarenessReport): void {
    c.awarenessReport(this.scope, this.pointer, report);
  }

  /** Who would see a figure whose feet are at each of the places, in their order. */
  sightings(places: Points, question: Question = {}): Sighting[] {
    const { scope, pointer } = this;
    return scope.heap.withScratch(() => {
      const { at, count, stride } = putPoints(scope, places);
      const asked = putQuestion(scope, question);
      const { size } = sightingCodec;
      return takeList(scope, sightingCodec, (list, capacity) =>
        c.awarenessListSightings(scope, pointer, asked, at, count, stride, list, capacity, size),
      );
    });
  }

  /** How much of a path would be in sight. The figure is looked at every `step` units. */
  measurePath(points: Points, step: number, question: Question = {}): number {
    const { scope, pointer } = this;
    return scope.heap.withScratch(() => {
      const { at, count, stride } = putPoints(scope, points);
      const asked = putQuestion(scope, question);
      return c.awarenessMeasurePath(scope, pointer, asked, at, count, stride, step);
    });
  }

  createExposureMap(layout: Layout): ExposureMap {
    return new ExposureMap(this, layout);
  }

  /** For a server: the packets that tell one team's clients what it knows. */
  createFeed(options?: FeedOptions): Feed {
    return new Feed(this, options);
  }

  /** How one actor perceives another. */
  sample(viewer: ActorId, target: ActorId): Perception {
    return c.awarenessSample(this.scope, this.pointer, viewer, target);
  }

  /** The actors that see this one as a foe. */
  watchers(actor: ActorId): ActorId[] {
    const { scope, pointer } = this;
    return takeList(scope, actorIdCodec, (at, capacity) =>
      c.awarenessListWatchers(scope, pointer, actor, at, capacity),
    );
  }

  /** 'none' for a valid target, or else why it is not one. Ask before every attack. */
  checkTarget(actor: ActorId, target: ActorId, filter?: TargetFilter): Reason {
    return c.awarenessCheckTarget(this.scope, this.pointer, actor, target, filter);
  }

  /** The foes that the actor sees and the filter admits. */
  targets(actor: ActorId, filter?: TargetFilter): ActorId[] {
    const { scope, pointer } = this;
    return takeList(scope, actorIdCodec, (at, capacity) =>
      c.awarenessListTargets(scope, pointer, actor, filter, at, capacity),
    );
  }

  nearestTarget(actor: ActorId, filter?: TargetFilter): ActorId | null {
    return c.awarenessNearestTarget(this.scope, this.pointer, actor, filter);
  }

  /** The first valid target whose body, grown by `margin`, a pointer's ray meets. */
  pickTarget(
    actor: ActorId,
    ray: { origin: Vec3; direction: Vec3 },
    margin = 0,
    filter?: TargetFilter,
  ): ActorId | null {
    return c.awarenessPickTarget(
      this.scope,
      this.pointer,
      actor,
      filter,
      ray.origin,
      ray.direction,
      margin,
    );
  }

  reportAttack(victim: ActorId, attacker: ActorId): void {
    c.awarenessReportAttack(this.scope, this.pointer, victim, attacker);
  }

  /** The latest of the actor's recent attackers that is a valid target. */
  retaliationTarget(actor: ActorId, filter?: TargetFilter): ActorId | null {
    return c.awarenessRetaliationTarget(this.scope, this.pointer, actor, filter);
  }

  /** Begins a lock or a pursuit, or with null ends it. Returns 'none', or why it did not begin. */
  setFocus(actor: ActorId, kind: FocusKind, target: ActorId | null, filter?: TargetFilter): Reason {
    return c.awarenessSetFocus(this.scope, this.pointer, actor, kind, target, filter);
  }

  /** Both kinds end by themselves, and `reason` then says why. */
  focus(actor: ActorId, kind: FocusKind): Focus {
    return c.awarenessGetFocus(this.scope, this.pointer, actor, kind);
  }

  telemetry(
    query: TelemetryQuery & { player: ActorId },
  ): Telemetry & { visibleEnemyIds: ActorId[] } {
    const { scope, pointer } = this;
    let telemetry!: Telemetry;
    const visibleEnemyIds = takeList(scope, actorIdCodec, (at, capacity) => {
      telemetry = c.awarenessGetTelemetry(scope, pointer, query, at, capacity);
      return telemetry.visibleEnemyCount;
    });
    return { ...telemetry, visibleEnemyIds };
  }

  save(): Uint8Array {
    return takeSave(this.scope.heap, (buffer, capacity) =>
      c.awarenessSave(this.scope, this.pointer, buffer, capacity),
    );
  }

  /** `ids` leads from each actor's id when it was saved to its id now. Without it they are the same. */
  load(save: Uint8Array | ArrayBuffer, ids?: ReadonlyMap<ActorId, ActorId>): void {
    const { scope, pointer } = this;
    const changes = Array.from(ids ?? [], ([saved, current]) => ({ saved, current }));
    giveSave(scope.heap, save, (bytes, size) => {
      c.awarenessLoad(
        scope,
        pointer,
        bytes,
        size,
        ids ? putList(scope, idChangeCodec, changes) : NULL,
        changes.length,
      );
    });
  }

  /** Of all that a save holds. */
  hash(): bigint {
    return c.awarenessHash(this.scope, this.pointer);
  }
}
