import type { TileLayer } from '../blockers.js';
import { FoglineError } from '../core/error.js';
import type { Vec2 } from '../generated/structs.js';
import type { World } from '../world.js';
import { type FogMap, type FogTile, isSolid, layoutOf } from './maps.js';

/** A map's solid tiles as walls. The tiles stay the authority: they are read again before a scan. */
export class Walls {
  readonly layer: TileLayer;
  readonly #map: FogMap;
  readonly #known: Uint8Array;

  constructor(world: World, map: FogMap, fogged: FogMap) {
    if (map.columns !== fogged.columns || map.rows !== fogged.rows) {
      throw new FoglineError(
        'argument',
        `the walls have ${map.columns} by ${map.rows} tiles, but the map has ${fogged.columns} by ${fogged.rows}`,
      );
    }
    this.#map = map;
    this.#known = Uint8Array.from(map.tiles as FogTile[], (tile) => Number(isSolid(tile)));
    this.layer = world.addTiles({ layout: layoutOf(map), opaque: this.#known });
  }

  readAround({ x, z }: Vec2, range: number): void {
    const { columns, rows, tiles } = this.#map;
    const reach = range + 2; // a wall at the rim is lit by way of its neighbours
    for (let row = Math.max(0, Math.floor(z - reach)); row < Math.min(rows, z + reach); row++) {
      for (
        let column = Math.max(0, Math.floor(x - reach));
        column < Math.min(columns, x + reach);
        column++
      ) {
        const index = row * columns + column;
        const solid = Number(isSolid(tiles[index]));
        if (solid !== this.#known[index]) {
          this.layer.setTiles({ column, row, columns: 1, rows: 1 }, [solid]);
          this.#known[index] = solid;
        }
      }
    }
  }
}
