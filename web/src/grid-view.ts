import { cellCount, readList } from './core/arrays.js';
import { Resource } from './core/resource.js';
import * as c from './generated/calls.js';
import {
  type CellChange,
  cellChangeCodec,
  type CellRect,
  cellRectCodec,
  type GridViewInfo,
  type GridViewOptions,
  readLayout,
} from './generated/structs.js';
import type { Grid } from './grid.js';

/** One team's tile fog for a renderer: what the last update changed, and a byte for each cell. */
export class GridView extends Resource<'grid_view'> {
  #cells: Required<CellRect> = { column: 0, row: 0, columns: 0, rows: 0 };
  #pixels = new Uint8Array(0);

  /** @internal */
  constructor(grid: Grid, options?: GridViewOptions) {
    super(
      'grid view',
      grid,
      c.gridViewCreate(grid.scope, grid.pointer, options),
      c.gridViewDestroy,
    );
  }

  setTeam(team: number): void {
    c.gridViewSetTeam(this.scope, this.pointer, team);
  }

  /** Call before drawing, with the seconds since the last call. Returns whether anything changed. */
  update(elapsed = 0): boolean {
    const dirty = c.gridViewUpdate(this.scope, this.pointer, elapsed);
    if (dirty) {
      this.#copyPixels(this.#info());
    }
    return dirty;
  }

  #info(): GridViewInfo {
    return c.gridViewGetInfo(this.scope, this.pointer);
  }

  #copyPixels(info: GridViewInfo): void {
    const { heap } = this.scope;
    if (info.pixels === 0) {
      this.#pixels = this.#pixels.length === 0 ? this.#pixels : new Uint8Array(0);
    } else if (info.newMap) {
      this.#cells = readLayout(this.scope, info.layout).cells as Required<CellRect>;
      this.#pixels = heap.bytesAt(info.pixels, cellCount(this.#cells)).slice();
    } else {
      const map = this.#cells;
      for (const rect of readList(
        this.scope,
        cellRectCodec,
        info.pixelRects,
        info.pixelRectCount,
      )) {
        for (let row = rect.row; row < rect.row + rect.rows; row++) {
          const first = (row - map.row) * map.columns + rect.column - map.column;
          this.#pixels.set(heap.bytesAt(info.pixels + first, rect.columns), first);
        }
      }
    }
  }

  /** The map was set, resized or taken away, and the changes are from a map all unseen. */
  get newMap(): boolean {
    return this.#info().newMap;
  }

  /** Each cell once. */
  get changes(): CellChange[] {
    const { changes, changeCount, changeSize } = this.#info();
    return readList(this.scope, cellChangeCodec, changes, changeCount, changeSize);
  }

  /** Around the changed cells. */
  get rects(): Required<CellRect>[] {
    const { rects, rectCount } = this.#info();
    return readList(this.scope, cellRectCodec, rects, rectCount);
  }

  /** Row by row. It is the same array until `newMap`. */
  get pixels(): Uint8Array {
    this.assertAlive();
    return this.#pixels;
  }

  /** The cells whose pixels changed. */
  get pixelRects(): Required<CellRect>[] {
    const { pixelRects, pixelRectCount } = this.#info();
    return readList(this.scope, cellRectCodec, pixelRects, pixelRectCount);
  }
}
