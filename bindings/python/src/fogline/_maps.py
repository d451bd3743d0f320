"""One call from a NumPy map to what is visible in it."""

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Field, FieldOptions, Layout, Terrain, Viewer, World

NO_DATA = 1e30


def field_of_view(transparency: ArrayLike, pov: Sequence[int], radius: float = math.inf,
                  light_walls: bool = True) -> NDArray[np.bool_]:
    """The cells that are seen from `transparency[pov]`, in a map that is zero at its walls.

    The axes may be in either order. Between open cells, sight is mutual. The eye's own cell counts
    as open, and a radius of 0 means no limit, as both do in python-tcod.
    """
    window = Window(transparency, pov, radius)
    opaque = window.cells == 0
    opaque[window.eye] = False
    with World() as world:
        world.add_tiles(window.layout, opaque.view(np.uint8))
        visible = window.look(world, FieldOptions())
    if not light_walls:
        visible[window.slices] &= ~opaque
    return visible


def viewshed(heights: ArrayLike, eye: Sequence[int], radius: float = math.inf, *,
             eye_height: float = 1.7, target_height: float = 0) -> NDArray[np.bool_]:
    """The cells that are seen from `eye_height` above `heights[eye]`.

    Each is looked at `target_height` above its own height. The radius is in cells, whose size does
    not otherwise matter, and 0 means no limit. The earth is flat.
    """
    if target_height < 0:
        raise ValueError(f"target_height is negative: {target_height}")
    window = Window(heights, eye, radius)
    rows, columns = window.cells.shape
    # A terrain needs two corners each way.
    ground = window.cells if min(rows, columns) > 1 else np.pad(window.cells, (0, 1), "edge")
    terrain = Terrain(rows=len(ground), columns=len(ground[0]), origin=(0.5, 0.5))
    window.viewer.eye_height = eye_height
    with World() as world:
        # Floats are finest near 0, so heights count from the eye's ground.
        world.add_terrain(terrain, ground - float(ground[window.eye]))
        return window.look(world, FieldOptions(target_height=target_height))


def is_all_data(cells: NDArray[Any]) -> bool:
    """Rasters mark a gap with NaN, or with a float as large as it can be."""
    return cells.dtype.kind != "f" or max(float(cells.max()), -float(cells.min())) < NO_DATA


class Window:
    """The part of a map that is within a radius of the eye, so that the rest costs nothing."""

    def __init__(self, values: ArrayLike, eye: Sequence[int], radius: float) -> None:
        cells = np.asanyarray(values)
        if cells.dtype.kind not in "biuf":
            raise TypeError(f"the map needs booleans or numbers, not {cells.dtype}")
        if cells.ndim != 2:
            raise ValueError(f"the map needs two axes, not the shape {cells.shape}")
        row, column = map(operator.index, eye)
        if not (0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]):
            raise IndexError(f"the eye at {row, column} is outside a map of {cells.shape}")
        if not radius >= 0:
            raise ValueError(f"the radius must be 0 or more, not {radius}")
        radius = min(radius or math.inf, sum(cells.shape))
        reach = int(radius) + 1
        top, left = max(row - reach, 0), max(column - reach, 0)
        self.shape = cells.shape
        self.slices = slice(top, row + reach + 1), slice(left, column + reach + 1)
        self.cells = np.asarray(cells[self.slices])
        if np.ma.is_masked(cells[self.slices]) or not is_all_data(self.cells):
            raise ValueError("the map has masked, NaN or no-data cells in range: fill them first")
        self.eye = row - top, column - left
        self.layout = Layout(cells=(0, 0, self.cells.shape[1], self.cells.shape[0]))
        self.viewer = Viewer(position=(self.eye[1] + 0.5, 0, self.eye[0] + 0.5), range=radius)

    def look(self, world: World, options: FieldOptions) -> NDArray[np.bool_]:
        field = Field(world, self.layout, options)
        field.update(self.viewer)
        visible = np.zeros(self.shape, np.bool_)
        visible[self.slices] = field.get_cells(self.layout.cells).view(np.bool_)
        return visible
