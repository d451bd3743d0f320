@tool
extends FoglineCells
# A GridMap. Its cells block by the collision shapes of their items.

const _LAYOUT_GETTERS: Array[StringName] = [
	&"get_cell_size", &"get_cell_scale", &"get_center_x", &"get_center_y", &"get_center_z"
]

var _map: GridMap
var _placement: Transform3D


func _init(source_node: Node) -> void:
	super(source_node)
	_map = node


func _is_on() -> bool:
	return _collides(node)


func _begin_reading() -> bool:
	for getter: StringName in _LAYOUT_GETTERS:
		_input(node, getter)
	_placement = _map.global_transform
	var scale: Vector3 = _placement.basis.get_scale()
	var size: Vector3 = _map.cell_size * scale
	var is_upright: bool = _placement.basis.is_equal_approx(Basis.from_scale(scale.abs()))
	var side: float = size.x if is_upright and is_equal_approx(size.x, size.z) else 0.0
	var first: Vector3 = _placement * _map.map_to_local(Vector3i.ZERO)
	_first_square = Rect2(first.x, first.z, 0.0, 0.0).grow(side / 2.0)
	var library: MeshLibrary = _input(node, &"get_mesh_library")
	if marker and marker.whole_cells:
		return true
	for item: int in library.get_item_list() if library else PackedInt32Array():
		if not library.get_item_shapes(item).is_empty():
			return true
	return false


func _used_cells() -> Array[Vector3i]:
	return _map.get_used_cells()


func _footprints_of(cell: Vector3i) -> Array[FoglineFootprint]:
	var found: Array[FoglineFootprint] = []
	var item: int = _map.get_cell_item(cell)
	if item == GridMap.INVALID_CELL_ITEM:
		return found
	var kind: Vector4i = Vector4i(item, _map.get_cell_item_orientation(cell), 0, 0)
	if kind not in _kinds:
		_kinds[kind] = _solids_of(cell).map(_as_tile_if_square)
	var centre: Vector3 = _placement * _map.map_to_local(cell)
	for solid: FoglineFootprint in _kinds[kind]:
		found.append(solid.shifted(centre))
	return found


func _data() -> Variant:
	return _map.get(&"data")


func _records_in(stored: Variant) -> PackedByteArray:
	var cells: PackedInt32Array = stored["cells"]
	return cells.to_byte_array()


func _cell_in(bytes: PackedByteArray, offset: int) -> Vector3i:
	return Vector3i(
		bytes.decode_s16(offset), bytes.decode_s16(offset + 2), bytes.decode_s16(offset + 4)
	)


# From the cell's centre, along the world's axes.
func _solids_of(cell: Vector3i) -> Array[FoglineFootprint]:
	var basis: Basis = _placement.basis
	if marker and marker.whole_cells:
		var lift: float = 0.0 if _map.cell_center_y else _map.cell_size.y / 2.0
		return FoglineSolids.of_box(_map.cell_size, Transform3D(basis, basis.y * lift))
	var solids: Array[FoglineFootprint] = []
	var item: int = _map.get_cell_item(cell)
	if item not in _map.mesh_library.get_item_list():
		return solids
	var turn: Transform3D = Transform3D(basis * _map.get_cell_item_basis(cell), Vector3.ZERO)
	turn = turn.scaled_local(Vector3.ONE * _map.cell_scale)
	var shapes: Array = _map.mesh_library.get_item_shapes(item)
	for index: int in range(0, shapes.size(), 2):
		var shape: Shape3D = shapes[index]
		var offset: Transform3D = shapes[index + 1]
		if shape and shape is not HeightMapShape3D:
			_depend_on(shape)
			solids.append_array(FoglineSolids.of_shape(shape, turn * offset))
	return solids
