import { readList, withDefaults } from './core/arrays.js';
import type { Scope } from './core/heap.js';
import * as c from './generated/calls.js';
import {
  type Cell,
  type Layout,
  layoutCodec,
  type Rect,
  type ScreenPoint,
  type Vec2,
  vec2Codec,
} from './generated/structs.js';

/** Conversions between a layout's cells, the ground and the screen. They work outside its cells too. */
export interface CellGeometry {
  /** On the ground, around all the cells. */
  readonly bounds: Rect;
  /** The cell's centre. */
  cellToGround(cell: Cell): Vec2;
  groundToCell(point: Vec2): Cell;
  groundToScreen(point: Vec2): ScreenPoint;
  screenToGround(point: ScreenPoint): Vec2;
  /** Four or six, on the ground. */
  cellCorners(cell: Cell): Vec2[];
}

/** @internal */
export function geometryOf(scope: Scope, given: Layout): CellGeometry {
  const layout = withDefaults(scope, layoutCodec, given);
  c.layoutValidate(scope, layout);
  return {
    bounds: c.layoutBounds(scope, layout),
    cellToGround: (cell) => c.layoutCellToGround(scope, layout, cell),
    groundToCell: (point) => c.layoutGroundToCell(scope, layout, point),
    groundToScreen: (point) => c.layoutGroundToScreen(scope, layout, point),
    screenToGround: (point) => c.layoutScreenToGround(scope, layout, point),
    cellCorners: (cell) =>
      scope.heap.withScratch(() => {
        const corners = scope.heap.scratch<'vec2'>(6 * vec2Codec.size);
        return readList(
          scope,
          vec2Codec,
          corners,
          c.layoutCellCorners(scope, layout, cell, corners),
        );
      }),
  };
}
