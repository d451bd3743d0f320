import {
  type Actor,
  BodyComponent,
  type Entity,
  GraphicsComponent,
  System,
  SystemType,
  TransformComponent,
  type Vector,
  type World as EntityWorld,
} from 'excalibur';
import type { CellGeometry } from '../cell-geometry.js';
import { type ActorId, numberOf } from '../core/values.js';
import { createFoglineSync } from '../fogline.js';
import { type CellState, type ExplorerShape, explorerShapeWords } from '../generated/structs.js';
import type { Grid } from '../grid.js';
import type { GridView } from '../grid-view.js';
import type { World } from '../world.js';
import { FogExplorerComponent } from './explorer.js';
import { FogLayer, type FogLayerOptions } from './fog-layer.js';
import {
  anyTileHas,
  type FogMap,
  layoutOf,
  storedBounds,
  takeOverFlags,
  writeFlags,
} from './maps.js';
import { Walls } from './walls.js';

export interface FOWOptions {
  /** 5; the updates from one scan to the next. */
  updatesPerScan?: number;
  /** 'bounds', the explorer's graphics; 'disc', its range; or 'sight', which solid tiles block. */
  reveal?: ExplorerShape;
  /** False; whether fog comes back over the tiles that no explorer reveals now. */
  fogReturns?: boolean;
}

interface Registration {
  readonly map: FogMap;
  readonly geometry: CellGeometry;
  readonly walls: Walls | undefined;
  /** Whether its tiles have "fog" flags to keep up, and "bounds" in world space. */
  readonly hasFlags: boolean;
  readonly hasBounds: boolean;
}

/** The fog of war over one map. It has its own instance of the core, which is collected with it. */
export class FOW extends System {
  readonly systemType = SystemType.Update;
  /** For saves, the explored share, and revealing by hand. */
  readonly grid: Grid;
  readonly #fogline = createFoglineSync();
  readonly #world: World = this.#fogline.createWorld();
  readonly #view: GridView;
  readonly #query: { readonly entities: readonly Entity[] };
  readonly #actors = new Map<Entity, { id: ActorId; range?: number }>();
  readonly #shape: ExplorerShape;
  readonly #fogReturns: boolean;
  #registered: Registration | undefined;

  constructor(
    world: EntityWorld,
    { updatesPerScan, reveal = 'bounds', fogReturns = false }: FOWOptions = {},
  ) {
    super();
    numberOf(explorerShapeWords, reveal, 'reveal');
    this.#query = world.query([FogExplorerComponent, TransformComponent, BodyComponent]);
    this.#shape = reveal;
    this.#fogReturns = fogReturns;
    this.grid = this.#world.createGrid(undefined, { updatesPerScan, clearForGood: !fogReturns });
    this.#view = this.grid.createView({ texture: false });
  }

  /** Takes over the tiles' "fog" and "bounds" data, if they have any, in place of any earlier map.
   * Call it again after changing those yourself. `walls` has the solid tiles, if another map does. */
  registerMap(map: FogMap, { walls: wallMap = map }: { walls?: FogMap } = {}): void {
    const layout = layoutOf(map);
    const geometry = this.#fogline.geometryOf(layout);
    const hasFlags = anyTileHas(map, 'fog');
    const hasBounds = anyTileHas(map, 'bounds');
    const walls = this.#shape === 'sight' ? new Walls(this.#world, wallMap, map) : undefined;
    try {
      this.grid.setMap(layout, { cellRects: hasBounds ? storedBounds(map) : undefined });
    } catch (error) {
      this.#remove(walls);
      throw error;
    }
    this.#remove(this.#registered?.walls);
    this.#registered = { map, geometry, walls, hasFlags, hasBounds };
    if (hasFlags) {
      takeOverFlags(map, this.grid);
    }
    this.#view.update();
  }

  #remove(walls: Walls | undefined): void {
    if (walls) {
      this.#world.remove(walls.layer);
    }
  }

  /** An actor that draws the fog over whichever map is registered. Add it to the scene. */
  createLayer(options: FogLayerOptions = {}): Actor {
    return new FogLayer(this.grid, () => this.#registered?.map, options);
  }

  /** The state of the tile under a point of the scene, such as an enemy's position. */
  stateAt(point: Vector): CellState {
    if (!this.#registered) {
      return 'unseen';
    }
    const { map, geometry } = this.#registered;
    return this.grid.cellState(
      geometry.groundToCell(geometry.screenToGround(map.transform.applyInverse(point))),
    );
  }

  /** Excalibur 1.0 calls this. */
  onUpdate(): void {
    const registered = this.#registered;
    if (!registered) {
      return;
    }
    const { map, hasFlags } = registered;
    const { updatesPerScan, updatesSinceScan } = this.grid.info;
    if (updatesSinceScan + 1 >= updatesPerScan) {
      // Without a list to tell the game by, a cleared tile would never be redrawn.
      this.#followExplorers(registered, !hasFlags || map.dirtyTiles !== undefined);
    }
    this.grid.update();
    if (hasFlags && map.dirtyTiles && this.#view.update()) {
      writeFlags(map, map.dirtyTiles, this.#view.changes, this.#fogReturns);
    }
  }

  /** Excalibur 0.32 calls this. */
  update(): void {
    this.onUpdate();
  }

  #followExplorers(registered: Registration, mayReveal: boolean): void {
    const { entities } = this.#query;
    for (const entity of entities) {
      this.#follow(registered, entity, mayReveal);
    }
    if (this.#actors.size > entities.length) {
      const present = new Set(entities);
      for (const [entity, { id }] of this.#actors) {
        if (!present.has(entity)) {
          this.#world.removeActor(id);
          this.#actors.delete(entity);
        }
      }
    }
  }

  #follow(
    { map, geometry, walls, hasBounds }: Registration,
    entity: Entity,
    mayReveal: boolean,
  ): void {
    const actor = this.#actors.get(entity) ?? { id: this.#world.addActor() };
    this.#actors.set(entity, actor);
    const { isActive, range } = entity.get(FogExplorerComponent);
    const shape = this.#shape;
    const active = mayReveal && isActive;
    if (shape === 'bounds') {
      const inScene = entity.get(GraphicsComponent)?.bounds;
      const bounds = hasBounds ? inScene : inScene?.transform(map.transform.get().inverse);
      this.grid.setExplorer(actor.id, { shape, active, bounds, absoluteBounds: true });
      return;
    }
    const { globalPos } = entity.get(TransformComponent);
    const ground = geometry.screenToGround(map.transform.applyInverse(globalPos));
    if (actor.range !== range) {
      this.#world.setActor(actor.id, { range });
      actor.range = range;
    }
    this.#world.moveActor(actor.id, { ...ground, y: 0 });
    this.grid.setExplorer(actor.id, { shape, active });
    walls?.readAround(ground, range);
  }
}
