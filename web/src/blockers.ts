import type { BlockerOptions, CellRect, Layout, Terrain, Vec2 } from './generated/structs.js';

/** What every blocker has. While it is in a world, writing any field takes effect at once. */
export interface BlockerFields extends BlockerOptions {
  /** Yours. */
  id?: string;
  /** Yours; sight treats a door like any other blocker. */
  door?: boolean;
}

export type Point = readonly [x: number, z: number];

export interface Cylinder extends BlockerFields {
  x: number;
  z: number;
  radius: number;
}

/** A cylinder with every field stated. */
export interface SightObstacle extends Cylinder {
  id: string;
  minY: number;
  maxY: number;
  active: boolean;
}

/** A chain of segments. To move it, assign new points. */
export interface Wall extends BlockerFields {
  points: readonly Point[];
  /** Half the thickness; the thinnest by default. */
  radius?: number;
}

/** Filled even-odd, in either winding. To move it, assign new points. */
export interface Polygon extends BlockerFields {
  polygon: readonly Point[];
}

export type Obstacle = Cylinder | Wall | Polygon;

/** An obstacle as it comes back from a world: `active: true` may become false, and every option set. */
export type Live<Added> = BlockerFields & {
  [Key in keyof Added]: Added[Key] extends boolean ? boolean : Added[Key];
};

export interface TileLayer extends BlockerFields {
  /** As it was added. */
  readonly layout: Readonly<Layout>;
  /** `cells` lies within the layer, and `opaque` has a flag for each, row by row. */
  setTiles(cells: CellRect, opaque: ArrayLike<number | boolean>): void;
  /** 0 or 1 for each cell; by default the whole layer. */
  getTiles(cells?: CellRect): Uint8Array;
  moveTo(origin: Vec2): void;
}

export interface TerrainLayer extends BlockerFields {
  /** As it was added. */
  readonly grid: Readonly<Terrain>;
  /** `corners` lies within the terrain, and `heights` has a value for each, row by row. */
  setHeights(corners: CellRect, heights: ArrayLike<number>): void;
  moveTo(origin: Vec2): void;
}

export type Blocker = Obstacle | TileLayer | TerrainLayer;
