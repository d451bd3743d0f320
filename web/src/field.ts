import { cellCount, takeBytes } from './core/arrays.js';
import { Resource } from './core/resource.js';
import * as c from './generated/calls.js';
import type { Cell, CellRect, FieldOptions, Layout, Viewer } from './generated/structs.js';
import type { World } from './world.js';

/** A field of view: the cells that one viewer sees now, with no teams and no memory. */
export class Field extends Resource<'field'> {
  /** @internal */
  constructor(world: World, layout: Layout, options?: FieldOptions) {
    super(
      'field',
      world,
      c.fieldCreate(world.scope, world.pointer, layout, options),
      c.fieldDestroy,
    );
  }

  update(viewer: Viewer): void {
    c.fieldUpdate(this.scope, this.pointer, viewer);
  }

  sees(cell: Cell): boolean {
    return c.fieldSees(this.scope, this.pointer, cell);
  }

  /** Holds every visible cell, and may be empty. */
  get bounds(): Required<CellRect> {
    return c.fieldGetInfo(this.scope, this.pointer).cells;
  }

  /** 1 or 0 for each of `cells`, row by row. */
  getCells(cells: CellRect, into?: Uint8Array): Uint8Array {
    const { scope, pointer } = this;
    return takeBytes<'uint8_t'>(
      scope.heap,
      cellCount(cells),
      (at) => c.fieldGetCells(scope, pointer, cells, at),
      into,
    );
  }

  /** Calls `visit` for each visible cell, row by row. It must not update this field. */
  forEach(visit: (column: number, row: number) => void): void {
    const { heap } = this.scope;
    const { cells, bits, rowWords } = c.fieldGetInfo(this.scope, this.pointer);
    for (let y = 0; y < cells.rows; y++) {
      for (let x = 0; x < cells.columns; x += 32) {
        for (
          let word = heap.getInt32(bits + 8 * y * rowWords + x / 8);
          word !== 0;
          word &= word - 1
        ) {
          visit(cells.column + x + 31 - Math.clz32(word & -word), cells.row + y);
        }
      }
    }
  }
}
