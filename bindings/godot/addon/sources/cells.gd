@tool
class_name FoglineCells
extends FoglineSource
# What a TileMapLayer and a GridMap share. Cells that fill their square become tiles, and the others
# obstacles. An edit touches only the blockers of its own cells. A layer's cell (x, y) is (x, 0, y).

# Both kinds of node store a cell in this many bytes, which begin with its coordinates.
const _RECORD_SIZE: int = 12

# What each kind of cell blocks with, as it is met.
var _kinds: Dictionary[Vector4i, Array] = {}
var _obstacles: Dictionary[Vector3i, Array] = {}
# By the cells' Y, and the bottom and top of what fills them.
var _tiles: Dictionary[Vector3, FoglineFootprint] = {}
# The square of cell (0, 0), or an empty one if the cells are not upright squares.
var _first_square: Rect2
var _can_block: bool
var _last_data: Variant


func footprints() -> Array[FoglineFootprint]:
	_kinds.clear()
	_obstacles.clear()
	_tiles.clear()
	_can_block = _begin_reading()
	if not _can_block:
		return []
	_last_data = _data()
	return _read(_used_cells())


# `may_compare` allows a search of all its cells, if it does not tell which have changed.
func follow_cells(may_compare: bool) -> void:
	if not (_world and _can_block):
		return
	var cells: Array[Vector3i] = _edited_cells(may_compare)
	# Asking may have run the game's code, which may have removed the node.
	if cells.is_empty() or not _world:
		return
	var touched: Dictionary[FoglineFootprint, bool] = {}
	for cell: Vector3i in cells:
		for obstacle: FoglineFootprint in _obstacles.get(cell, []):
			_remove(obstacle)
		_obstacles.erase(cell)
		for level: Vector3 in _tiles:
			if level.x == cell.y and _tiles[level].open(Vector2i(cell.x, cell.z)):
				touched[_tiles[level]] = true
	for footprint: FoglineFootprint in _read(cells):
		touched[footprint] = true
	for footprint: FoglineFootprint in touched:
		if not footprint.rewrite_tiles(_world):
			_remove(footprint)
			_add(footprint)


# ---- What a layer and a grid map each supply


# Takes the node's placement and sets _first_square. Returns whether any cell could block.
func _begin_reading() -> bool:
	return false


func _used_cells() -> Array[Vector3i]:
	return []


# In global coordinates. One of the kind BLOCKER_TILES gives only the span of a filled square.
func _footprints_of(_cell: Vector3i) -> Array[FoglineFootprint]:
	return []


# All its cells, as Godot stores them in a scene.
func _data() -> Variant:
	return null


func _records_in(_stored: Variant) -> PackedByteArray:
	return []


func _cell_in(_bytes: PackedByteArray, _offset: int) -> Vector3i:
	return Vector3i.ZERO


# ---- Reading cells


# Returns the obstacles that it has made, and the tiles that it has made or added to.
func _read(cells: Array[Vector3i]) -> Array[FoglineFootprint]:
	var found: Array[FoglineFootprint] = []
	var filled: Dictionary[Vector3, Array] = {}
	for cell: Vector3i in cells:
		for footprint: FoglineFootprint in _footprints_of(cell):
			if footprint.kind == Fogline.BLOCKER_TILES:
				var level: Vector3 = Vector3(cell.y, footprint.bottom, footprint.top)
				if level not in filled:
					filled[level] = [] as Array[Vector2i]
				filled[level].append(Vector2i(cell.x, cell.z))
			else:
				var own: Array = _obstacles.get_or_add(cell, [])
				own.append(footprint)
				found.append(footprint)
	for level: Vector3 in filled:
		if level not in _tiles:
			_tiles[level] = FoglineFootprint.tiles(_first_square).spanning(level.y, level.z)
		_tiles[level].fill(filled[level])
		found.append(_tiles[level])
	return found


# Tiles are much faster than obstacles. `solid` is placed from its cell's centre.
func _as_tile_if_square(solid: FoglineFootprint) -> FoglineFootprint:
	var square: Rect2 = Rect2(-_first_square.size / 2.0, _first_square.size)
	if square.has_area() and solid.fills(square):
		solid.kind = Fogline.BLOCKER_TILES
	return solid


# Each is named once, and some may not have changed.
func _edited_cells(may_compare: bool) -> Array[Vector3i]:
	if not may_compare:
		return []
	var old: Variant = _last_data
	_last_data = _data()
	if _last_data == old:
		return []
	return _differences(_records_in(old), _records_in(_last_data))


# Godot keeps records in the order that they were added, so equal ones come in long runs.
func _differences(old: PackedByteArray, now: PackedByteArray) -> Array[Vector3i]:
	var cells: Dictionary[Vector3i, bool] = {}
	var in_old: int = 0
	var in_now: int = 0
	var run: int = _RECORD_SIZE
	while in_old < old.size():
		if old.slice(in_old, in_old + run) == now.slice(in_now, in_now + run):
			in_old += run
			in_now += run
			run <<= 1
		elif run > _RECORD_SIZE:
			run >>= 1
		else:
			var cell: Vector3i = _cell_in(old, in_old)
			cells[cell] = true
			in_old += _RECORD_SIZE
			if in_now < now.size() and _cell_in(now, in_now) == cell:
				in_now += _RECORD_SIZE
	for offset: int in range(in_now, now.size(), _RECORD_SIZE):
		cells[_cell_in(now, offset)] = true
	return cells.keys()
