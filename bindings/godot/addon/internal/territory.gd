class_name FoglineTerritory
extends RefCounted
# The cells that have fog: a fixed area, or the level and as much more as the viewers reach.

# A huge floor would make a huge texture, so the level counts only this far from the viewers.
const _FURTHEST_CELLS: int = 128
# Growing redraws the whole fog, so it takes this many cells more than it needs.
const _SPARE_CELLS: int = 16

var cells: Rect2i

var _grid: FoglineGrid
var _space: FoglineSpace
var _is_fixed: bool


func _init(grid: FoglineGrid, space: FoglineSpace) -> void:
	_grid = grid
	_space = space


# An empty one lets it grow. What is known of the cells that stay is kept.
func set_area(area: Rect2) -> void:
	_is_fixed = area.abs().has_area()
	if _is_fixed:
		cover(_space.cells_of(area))


func start(level: Rect2, cast: FoglineCast) -> void:
	var reach: Rect2i = cast.reach_of_viewers()
	if not reach.has_area():
		return
	var near: Rect2i = _space.cells_of(level).intersection(reach.grow(_FURTHEST_CELLS))
	cover(reach.merge(near.grow(ceili(cast.longest_reach()) + 2)) if near.has_area() else reach)


func follow(cast: FoglineCast) -> void:
	if _is_fixed:
		return
	var reach: Rect2i = cast.reach_of_viewers()
	if reach.has_area() and not cells.encloses(reach):
		cover(cells.merge(reach.grow(_SPARE_CELLS)))


func cover(wanted: Rect2i) -> void:
	if wanted == cells:
		return
	var status: int
	if cells.has_area():
		status = _grid.resize(wanted)
	else:
		status = _grid.set_map({cells = wanted})
	if status == Fogline.OK:
		cells = wanted
	else:
		_is_fixed = true
		push_error("The fog cannot cover %s cells. Raise its cell size." % wanted.size)
