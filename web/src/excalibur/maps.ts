// What the fog reads from an Excalibur map, and what it writes back.
import { IsometricMap, type IsometricTile, type Tile, type TileMap } from 'excalibur';
import type { CellChange, Layout, ScreenRect } from '../generated/structs.js';
import type { Grid } from '../grid.js';

export type FogTile = Tile | IsometricTile;

/** `dirtyTiles` is the game's list of tiles to redraw, which the game also empties. */
export type FogMap = (TileMap | IsometricMap) & { dirtyTiles?: FogTile[] };

const UNSEEN = 0;
const VISIBLE = 2;
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

/** Its screen is the map's own space, before the map's transform. */
export function layoutOf(map: FogMap): Layout {
  const { columns, rows, tileWidth, tileHeight } = map;
  return {
    kind: map instanceof IsometricMap ? 'isometric' : 'orthogonal',
    cells: { columns, rows },
    tileWidth,
    tileHeight,
  };
}

export function anyTileHas(map: FogMap, key: string): boolean {
  return map.tiles.some((tile) => tile.data.has(key));
}

export function storedBounds(map: FogMap): ScreenRect[] {
  return map.tiles.map((tile) => (tile.data.get('bounds') as ScreenRect | undefined) ?? NOWHERE);
}

/** Excalibur 1.0 renamed the flag. */
export function isSolid(tile: { solid?: boolean; isSolid?: boolean } | undefined): boolean {
  return tile?.isSolid ?? tile?.solid ?? false;
}

export function takeOverFlags(map: FogMap, grid: Grid): void {
  grid.setCells('explored', { where: map.tiles.map(({ data }) => Boolean(data.get('explored'))) });
  grid.setCells('visible', { where: map.tiles.map(({ data }) => !data.get('fog')) });
}

export function writeFlags(
  map: FogMap,
  dirtyTiles: FogTile[],
  changes: readonly CellChange[],
  fogReturns: boolean,
): void {
  const waiting = new Set(dirtyTiles);
  let changed = false;
  for (const { cell, after } of changes) {
    const tile = map.tiles[cell.row * map.columns + cell.column] as FogTile;
    const { data } = tile;
    const [fog, explored] = [after !== VISIBLE, after !== UNSEEN];
    const differs =
      Boolean(data.get('fog')) !== fog ||
      (fogReturns && fog && Boolean(data.get('explored')) !== explored);
    if (fogReturns) {
      data.set('explored', explored);
    }
    if (differs) {
      data.set('fog', fog);
      changed = true;
      if (!waiting.has(tile)) {
        dirtyTiles.push(tile);
      }
    }
  }
  if (changed) {
    map.addTag('dirty');
  }
}
