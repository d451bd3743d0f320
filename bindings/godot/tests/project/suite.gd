class_name Suite
extends Node
# What the tests share.

const TICK: float = 1.0 / 60.0
const SQUARE: PackedVector2Array = [
	Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)
]
const LEFT_HALF: PackedVector2Array = [
	Vector2(-16, -16), Vector2(0, -16), Vector2(0, 16), Vector2(-16, 16)
]
# The tiles of layer_of.
const WALL: Vector2i = Vector2i(0, 0)
const HALF_WALL: Vector2i = Vector2i(1, 0)
const FLOOR: Vector2i = Vector2i(2, 0)
# The items of grid_map.
const BLOCK: int = 0
const POST: int = 1

var errors: Errors


class Errors:
	extends Logger

	var _messages: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		_messages.append(code + rationale)

	func take() -> String:
		var all: String = "\n".join(_messages)
		_messages.clear()
		return all


func check(holds: bool) -> void:
	if not holds:
		push_error("A check failed.")


func equal(got: Variant, wanted: Variant) -> void:
	if typeof(got) != typeof(wanted) or got != wanted:
		push_error("Got %s, and wanted %s." % [got, wanted])


func refuses(words: String, action: Callable) -> void:
	var earlier: String = errors.take()
	action.call()
	var logged: String = errors.take()
	if earlier or words not in logged:
		push_error("Wanted only an error with '%s'." % words)


func put(node: Node, properties: Dictionary = {}, parent: Node = self) -> Node:
	for property: StringName in properties:
		check(property in node)
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func fog_2d(properties: Dictionary = {}) -> FoglineFog2D:
	return put(FoglineFog2D.new(), properties.merged({automatic = false}))


func fog_3d(properties: Dictionary = {}) -> FoglineFog3D:
	return put(FoglineFog3D.new(), properties.merged({automatic = false}))


# Puts a part under a new Node2D or Node3D, by the type of `position`.
func figure(part: FoglinePart, position: Variant, properties: Dictionary = {}) -> FoglinePart:
	var parent: Node = Node2D.new() as Node if position is Vector2 else Node3D.new() as Node
	return put(part, properties, put(parent, {position = position}))


func move(part: FoglinePart, position: Variant) -> void:
	part.get_parent().set(&"position", position)


func is_drawn(part: FoglinePart) -> bool:
	return part.get_parent().get(&"visible")


# A static body with one shape, which is returned.
func wall_2d(position: Vector2, size: Vector2 = Vector2(20, 200)) -> CollisionShape2D:
	var rectangle: RectangleShape2D = RectangleShape2D.new()
	rectangle.size = size
	var body: Node = put(StaticBody2D.new(), {position = position})
	return put(CollisionShape2D.new(), {shape = rectangle}, body)


func wall_3d(position: Vector3, shape: Shape3D) -> CollisionShape3D:
	var body: Node = put(StaticBody3D.new(), {position = position})
	return put(CollisionShape3D.new(), {shape = shape}, body)


func layer_of(has_occlusion: bool) -> TileMapLayer:
	var tile_set: TileSet = with(TileSet.new(), {tile_size = Vector2i(32, 32)})
	tile_set.add_physics_layer()
	if has_occlusion:
		tile_set.add_occlusion_layer()
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = with(PlaceholderTexture2D.new(), {size = Vector2(96, 32)})
	atlas.texture_region_size = Vector2i(32, 32)
	tile_set.add_source(atlas, 0)
	for tile: Vector2i in [WALL, HALF_WALL, FLOOR]:
		atlas.create_tile(tile)
	for tile: Vector2i in [WALL, HALF_WALL]:
		var data: TileData = atlas.get_tile_data(tile, 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, SQUARE if tile == WALL else LEFT_HALF)
	if has_occlusion:
		var occluder: OccluderPolygon2D = with(OccluderPolygon2D.new(), {polygon = SQUARE})
		atlas.get_tile_data(WALL, 0).add_occluder_polygon(0)
		atlas.get_tile_data(WALL, 0).set_occluder_polygon(0, 0, occluder)
	return put(TileMapLayer.new(), {tile_set = tile_set})


func grid_map() -> GridMap:
	var library: MeshLibrary = MeshLibrary.new()
	library.create_item(BLOCK)
	library.set_item_shapes(BLOCK, [box(Vector3(2, 2, 2)), Transform3D.IDENTITY])
	library.create_item(POST)
	var aside: Transform3D = Transform3D(Basis.IDENTITY, Vector3(0, 0, 0.7))
	library.set_item_shapes(POST, [box(Vector3(0.2, 2, 0.2)), aside])
	return put(GridMap.new(), {mesh_library = library})


func with(resource: Resource, properties: Dictionary) -> Resource:
	for property: StringName in properties:
		check(property in resource)
		resource.set(property, properties[property])
	return resource


func box(size: Vector3) -> BoxShape3D:
	return with(BoxShape3D.new(), {size = size})
