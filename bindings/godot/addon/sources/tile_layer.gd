@tool
extends FoglineCells
# A TileMapLayer. Its tiles block by their occluders, or if the tile set has no occlusion layer, by
# their collision polygons. So water can stop feet and not eyes.

# The layer's data begins with the version of its format.
const _HEADER_SIZE: int = 2

var _layer: TileMapLayer
var _placement: Transform2D
# Whether it has told of every edit since _last_data was taken.
var _is_told: bool = false
var _was_heard: bool = false
var _told_cells: Dictionary[Vector3i, bool] = {}


func _init(source_node: Node) -> void:
	super(source_node)
	_layer = node


# The floor is part of the level too.
func bounds() -> Rect2:
	var used: Rect2i = _layer.get_used_rect()
	if not (_layer.tile_set and used.has_area()):
		return Rect2()
	var local: Rect2 = Rect2(_layer.map_to_local(used.position), Vector2.ZERO)
	for x: int in [used.position.x, used.end.x - 1]:
		for y: int in [used.position.y, used.end.y - 1]:
			local = local.expand(_layer.map_to_local(Vector2i(x, y)))
	return _layer.global_transform * local.grow(_layer.tile_set.tile_size.x / 2.0)


func _is_on() -> bool:
	if not _watched(node, &"is_enabled"):
		return false
	var switch: StringName = &"is_occlusion_enabled" if _has_occlusion() else &"is_collision_enabled"
	return marker != null or _watched(node, switch)


func _has_occlusion() -> bool:
	return _layer.tile_set and _layer.tile_set.get_occlusion_layers_count() > 0


func _begin_reading() -> bool:
	_is_told = false
	var tile_set: TileSet = _input(node, &"get_tile_set")
	if not tile_set:
		return false
	_placement = _layer.global_transform
	var size: Vector2 = tile_set.tile_size
	var side: float = size.x * _placement.x.x
	var has_squares: bool = (
		tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		and side > 0.0
		and (_placement.x * size.x).is_equal_approx(Vector2(side, 0.0))
		and (_placement.y * size.y).is_equal_approx(Vector2(0.0, side))
	)
	_first_square = Rect2(_placement.origin, Vector2(side, side) if has_squares else Vector2.ZERO)
	var shape_layers: int = tile_set.get_occlusion_layers_count() + tile_set.get_physics_layers_count()
	return shape_layers > 0 or (marker and marker.whole_cells)


func _used_cells() -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	for cell: Vector2i in _layer.get_used_cells():
		cells.append(Vector3i(cell.x, 0, cell.y))
	return cells


func _footprints_of(place: Vector3i) -> Array[FoglineFootprint]:
	var found: Array[FoglineFootprint] = []
	var cell: Vector2i = Vector2i(place.x, place.z)
	var source: int = _layer.get_cell_source_id(cell)
	if source < 0:
		return found
	var atlas: Vector2i = _layer.get_cell_atlas_coords(cell)
	var kind: Vector4i = Vector4i(source, atlas.x, atlas.y, _layer.get_cell_alternative_tile(cell))
	if kind not in _kinds:
		_kinds[kind] = _outlines_of(cell).map(_as_tile_if_square)
	for outline: FoglineFootprint in _kinds[kind]:
		if outline.kind == Fogline.BLOCKER_TILES:
			return [outline]
		var centre: Vector2 = _placement * _layer.map_to_local(cell)
		found.append(outline.shifted(Vector3(centre.x, 0.0, centre.y)))
	return found


func _data() -> Variant:
	return _layer.tile_map_data


func _records_in(stored: Variant) -> PackedByteArray:
	var bytes: PackedByteArray = stored
	return bytes.slice(_HEADER_SIZE)


func _cell_in(bytes: PackedByteArray, offset: int) -> Vector3i:
	return Vector3i(bytes.decode_s16(offset), 0, bytes.decode_s16(offset + 2))


# ---- Hearing of edits


func _edited_cells(may_compare: bool) -> Array[Vector3i]:
	var was_told: bool = _is_told
	_is_told = _ask_layer()
	var told: Array[Vector3i] = _told_cells.keys()
	_told_cells.clear()
	if was_told:
		return told
	# A new layer tells of all its cells, so the first time comparing is quicker.
	return super(may_compare or _is_told)


# Returns whether the layer answers. A script that extends ours may have overridden its method.
func _ask_layer() -> bool:
	if not _layer.get_script():
		_layer.set_script(FoglineTileMapLayer)
	if not _layer.script_changed.is_connected(_outdate):
		# Between one script and the next, an edit may go untold.
		_layer.script_changed.connect(_outdate)
	var telling: FoglineTileMapLayer = _layer as FoglineTileMapLayer
	_was_heard = false
	if telling:
		if not telling.cells_updated.is_connected(_on_cells_updated):
			telling.cells_updated.connect(_on_cells_updated)
		telling.update_internals()
	return _was_heard


func _on_cells_updated(coords: Array[Vector2i]) -> void:
	_was_heard = true
	for cell: Vector2i in coords:
		_told_cells[Vector3i(cell.x, 0, cell.y)] = true


# ---- The shapes of a tile


# From the cell's centre, along the world's axes.
func _outlines_of(cell: Vector2i) -> Array[FoglineFootprint]:
	var axes: Transform2D = Transform2D(_placement.x, _placement.y, Vector2.ZERO)
	if marker and marker.whole_cells:
		return [FoglineFootprint.outline(axes * _cell_corners())]
	var data: TileData = _layer.get_cell_tile_data(cell) if _is_in_tile_set(cell) else null
	var outlines: Array[FoglineFootprint] = []
	if data:
		outlines = _occluders_of(data) if _has_occlusion() else _collisions_of(data)
	var turn: Transform2D = Transform2D.IDENTITY
	if _layer.is_cell_transposed(cell):
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if _layer.is_cell_flipped_h(cell):
		turn = Transform2D.FLIP_X * turn
	if _layer.is_cell_flipped_v(cell):
		turn = Transform2D.FLIP_Y * turn
	for outline: FoglineFootprint in outlines:
		outline.points = axes * turn * outline.points
	return outlines


# A cell keeps its tile when the tile set loses it, and asking for its data then logs an error.
func _is_in_tile_set(cell: Vector2i) -> bool:
	var id: int = _layer.get_cell_source_id(cell)
	if not _layer.tile_set.has_source(id):
		return false
	return _layer.tile_set.get_source(id).has_tile(_layer.get_cell_atlas_coords(cell))


func _occluders_of(data: TileData) -> Array[FoglineFootprint]:
	var outlines: Array[FoglineFootprint] = []
	for index: int in _layer.tile_set.get_occlusion_layers_count():
		if _layer.tile_set.get_occlusion_layer_light_mask(index) & occluder_mask == 0:
			continue
		for each: int in data.get_occluder_polygons_count(index):
			var occluder: OccluderPolygon2D = data.get_occluder_polygon(index, each)
			if not occluder:
				continue
			_depend_on(occluder)
			var closed: bool = _input(occluder, &"is_closed")
			if occluder.polygon.size() > 1:
				outlines.append(FoglineFootprint.outline(occluder.polygon, closed))
	return outlines


func _collisions_of(data: TileData) -> Array[FoglineFootprint]:
	var outlines: Array[FoglineFootprint] = []
	for index: int in _layer.tile_set.get_physics_layers_count():
		if _layer.tile_set.get_physics_layer_collision_layer(index) & collision_mask == 0:
			continue
		for each: int in data.get_collision_polygons_count(index):
			var corners: PackedVector2Array = data.get_collision_polygon_points(index, each)
			if corners.size() > 2:
				outlines.append(FoglineFootprint.outline(corners))
	return outlines


func _cell_corners() -> PackedVector2Array:
	var tile_set: TileSet = _layer.tile_set
	var unit: Array[float] = [-1, -1, 1, -1, 1, 1, -1, 1]
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		unit = [0, -1, 1, 0, 0, 1, -1, 0]
	elif tile_set.tile_shape == TileSet.TILE_SHAPE_HEXAGON:
		unit = [0, -1, 1, -0.5, 1, 0.5, 0, 1, -1, 0.5, -1, -0.5]
	var swap: int = int(tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL)
	var half: Vector2 = tile_set.tile_size / 2.0
	var corners: PackedVector2Array = []
	for first: int in range(0, unit.size(), 2):
		corners.append(Vector2(unit[first + swap], unit[first + 1 - swap]) * half)
	return corners
