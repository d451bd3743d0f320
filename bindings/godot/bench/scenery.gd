extends SceneTree
# What it costs to follow a large level, against a script that only looks for the same changes.

const SHAPES: int = 10000
const SIDE: int = 256
const TICKS: int = 31


class OwnLayer:
	extends TileMapLayer


func _initialize() -> void:
	seed(1)
	await _measure_shapes()
	await _measure_layer("A layer of 256 by 256", TileMapLayer.new())
	await _measure_layer("The same with a script of its own", OwnLayer.new())
	await _measure_grid_map()
	quit()


func _measure(title: String, fog: FoglineFog, level: Node, look: Callable, edit: Callable) -> void:
	fog.automatic = false
	fog.draws_fog = false
	root.add_child(level)
	root.add_child(fog)
	await physics_frame
	var update: Callable = fog.update.bind(1.0 / 60.0)
	var result: Dictionary = {scene = title}
	result.idle = await _median(update, Callable())
	result.changed = await _median(update, edit)
	result.script = await _median(look, Callable())
	result.reading = await _median(update, fog.refresh.bind(level), 3)
	print(JSON.stringify(result))
	fog.free()
	level.free()


func _median(job: Callable, preparation: Callable, ticks: int = TICKS) -> int:
	var times: Array[int] = []
	for tick: int in ticks:
		await physics_frame
		if preparation.is_valid():
			preparation.call()
		var start: int = Time.get_ticks_usec()
		job.call()
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times[ticks >> 1]


func _measure_shapes() -> void:
	var level: Node = Node.new()
	var shapes: Array[CollisionShape3D] = []
	var box: BoxShape3D = BoxShape3D.new()
	for index: int in SHAPES:
		var body: StaticBody3D = StaticBody3D.new()
		body.position = Vector3(randf(), 0.0, randf()) * 500.0
		shapes.append(CollisionShape3D.new())
		shapes[index].shape = box
		body.add_child(shapes[index])
		level.add_child(body)
	var look: Callable = func() -> void:
		for shape: CollisionShape3D in shapes:
			var body: StaticBody3D = shape.get_parent()
			if shape.disabled or body.collision_layer == 0 or shape.shape != box:
				continue
			if shape.global_transform == Transform3D.IDENTITY:
				break
	var edit: Callable = func() -> void: shapes[randi() % SHAPES].disabled = true
	await _measure("10,000 static shapes", FoglineFog3D.new(), level, look, edit)


# Every cell is used, and a quarter of them are walls.
func _measure_layer(title: String, layer: TileMapLayer) -> void:
	var texture: PlaceholderTexture2D = PlaceholderTexture2D.new()
	texture.size = Vector2(32, 16)
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = texture
	layer.tile_set = TileSet.new()
	layer.tile_set.add_occlusion_layer()
	layer.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	atlas.create_tile(Vector2i.RIGHT)
	var square: OccluderPolygon2D = OccluderPolygon2D.new()
	square.polygon = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	atlas.get_tile_data(Vector2i.RIGHT, 0).add_occluder_polygon(0)
	atlas.get_tile_data(Vector2i.RIGHT, 0).set_occluder_polygon(0, 0, square)
	for y: int in SIDE:
		for x: int in SIDE:
			layer.set_cell(Vector2i(x, y), 0, Vector2i(int(randf() < 0.25), 0))
	var data: PackedByteArray = layer.tile_map_data
	var look: Callable = func() -> bool: return layer.tile_map_data == data
	var edit: Callable = func() -> void:
		var cell: Vector2i = Vector2i(randi() % SIDE, randi() % SIDE)
		layer.set_cell(cell, 0, Vector2i.RIGHT - layer.get_cell_atlas_coords(cell))
	await _measure(title, FoglineFog2D.new(), layer, look, edit)


func _measure_grid_map() -> void:
	var map: GridMap = GridMap.new()
	var box: BoxShape3D = BoxShape3D.new()
	box.size = map.cell_size
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.create_item(1)
	map.mesh_library.set_item_shapes(1, [box, Transform3D.IDENTITY])
	for z: int in SIDE:
		for x: int in SIDE:
			map.set_cell_item(Vector3i(x, 0, z), int(randf() < 0.25))
	var data: Variant = map.get(&"data")
	var look: Callable = func() -> bool: return map.get(&"data") == data
	var edit: Callable = func() -> void:
		var cell: Vector3i = Vector3i(randi() % SIDE, 0, randi() % SIDE)
		map.set_cell_item(cell, 1 - map.get_cell_item(cell))
	await _measure("A grid map of 256 by 256", FoglineFog3D.new(), map, look, edit)
