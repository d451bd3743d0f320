extends Suite
# Each kind of 2D node that blocks sight. The line under test runs along Y = 16.

const MIDDLE: Vector2 = Vector2(112, 16)

var fog: FoglineFog2D = fog_2d()


func is_clear(from: Vector2 = Vector2(0, 16), to: Vector2 = Vector2(300, 16)) -> bool:
	fog.update(TICK)
	return fog.is_line_clear(from, to)


func follows_moves_and_toggles(node: Node2D, switch: StringName, off: bool) -> void:
	check(not is_clear())
	node.position.y += 500
	check(is_clear())
	check(not is_clear(Vector2(0, 516), Vector2(300, 516)))
	node.position.y -= 500
	check(not is_clear())
	node.set(switch, off)
	check(is_clear())
	node.set(switch, not off)
	check(not is_clear())
	node.free()
	check(is_clear())
	equal(fog.world.get_info().blocker_count, 0)


func test_every_collision_shape() -> void:
	var ends: PackedVector2Array = [Vector2(0, -20), Vector2(0, 20)]
	for shape: Shape2D in [
		RectangleShape2D.new(),
		CircleShape2D.new(),
		CapsuleShape2D.new(),
		with(SegmentShape2D.new(), {a = ends[0], b = ends[1]}),
		with(ConvexPolygonShape2D.new(), {points = SQUARE}),
		with(ConcavePolygonShape2D.new(), {segments = ends}),
	]:
		var node: CollisionShape2D = wall_2d(MIDDLE)
		node.shape = shape
		check(is_clear(Vector2(0, 45), Vector2(300, 45)))
		follows_moves_and_toggles(node, &"disabled", true)


func test_a_collision_polygon() -> void:
	var body: Node = put(StaticBody2D.new(), {position = MIDDLE})
	var node: CollisionPolygon2D = put(CollisionPolygon2D.new(), {polygon = LEFT_HALF}, body)
	check(is_clear(MIDDLE + Vector2(8, -50), MIDDLE + Vector2(8, 50)))
	node.polygon = SQUARE
	check(not is_clear(MIDDLE + Vector2(8, -50), MIDDLE + Vector2(8, 50)))
	follows_moves_and_toggles(node, &"disabled", true)


func test_an_occluder() -> void:
	var outline: OccluderPolygon2D = with(OccluderPolygon2D.new(), {polygon = SQUARE})
	var node: LightOccluder2D = put(LightOccluder2D.new(), {occluder = outline, position = MIDDLE})
	check(not is_clear(Vector2(0, 16), MIDDLE))
	outline.closed = false
	check(is_clear(Vector2(0, 16), MIDDLE))
	follows_moves_and_toggles(node, &"visible", false)


func test_a_shape_that_turns_or_grows() -> void:
	var node: CollisionShape2D = wall_2d(Vector2(100, 80), Vector2(200, 10))
	check(is_clear())
	node.rotation = PI / 2
	check(not is_clear())
	(node.shape as RectangleShape2D).size.x = 20
	check(is_clear())


func test_a_stretched_circle_is_an_ellipse() -> void:
	var node: CollisionShape2D = wall_2d(Vector2(100, 120))
	node.shape = with(CircleShape2D.new(), {radius = 10.0})
	node.scale = Vector2(3, 12)
	check(not is_clear() and is_clear(Vector2(135, 0), Vector2(135, 300)))


func test_a_tile_layer() -> void:
	var layer: TileMapLayer = layer_of(false)
	layer.set_cell(Vector2i(3, 0), 0, FLOOR)
	check(is_clear())
	layer.set_cell(Vector2i(3, 0), 0, WALL)
	check(not is_clear())
	var info: Dictionary = fog.world.get_blocker(fog.world.next_blocker(0)).info
	equal(info.kind, Fogline.BLOCKER_TILES)
	check(is_clear(Vector2(95, -50), Vector2(95, 50)))
	check(not is_clear(Vector2(97, -50), Vector2(97, 50)))
	follows_moves_and_toggles(layer, &"enabled", false)


func test_a_tile_that_is_partly_solid_and_flipped() -> void:
	var layer: TileMapLayer = layer_of(false)
	layer.set_cell(Vector2i(3, 0), 0, HALF_WALL)
	check(is_clear(Vector2(122, -50), Vector2(122, 50)))
	layer.set_cell(Vector2i(3, 0), 0, HALF_WALL, TileSetAtlasSource.TRANSFORM_FLIP_H)
	check(not is_clear(Vector2(122, -50), Vector2(122, 50)))
	check(is_clear(Vector2(102, -50), Vector2(102, 50)))
	var turned: int = TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_V
	layer.set_cell(Vector2i(3, 0), 0, HALF_WALL, turned)
	check(is_clear(Vector2(0, 6), Vector2(300, 6)))
	check(not is_clear(Vector2(0, 26), Vector2(300, 26)))


func test_occluders_take_the_place_of_a_tile_sets_collisions() -> void:
	var layer: TileMapLayer = layer_of(true)
	layer.set_cell(Vector2i(3, 0), 0, HALF_WALL)
	check(is_clear())
	layer.set_cell(Vector2i(4, 0), 0, WALL)
	check(not is_clear())


func test_whole_cells_of_every_shape() -> void:
	for shape: TileSet.TileShape in [
		TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HEXAGON
	]:
		var layer: TileMapLayer = layer_of(false)
		layer.tile_set.tile_shape = shape
		layer.set_cell(Vector2i(3, 0), 0, FLOOR)
		put(FoglineBlocker.new(), {whole_cells = true}, layer)
		var corner: Vector2 = layer.map_to_local(Vector2i(3, 0)) + Vector2(15, 15)
		equal(is_clear(corner, corner + Vector2(9, 9)), shape != TileSet.TILE_SHAPE_SQUARE)
		follows_moves_and_toggles(layer, &"enabled", false)


func test_which_bodies_count() -> void:
	var body: StaticBody2D = wall_2d(MIDDLE).get_parent()
	body.collision_layer = 2
	check(is_clear())
	fog.collision_mask = 3
	check(not is_clear())
	var viewer: Node = put(FoglineViewer.new(), {}, body)
	check(is_clear())
	viewer.free()
	check(not is_clear())
	body.free()
	var area: Node = put(Area2D.new(), {position = MIDDLE})
	put(CollisionShape2D.new(), {shape = CircleShape2D.new()}, area)
	check(is_clear())
	var blocker: FoglineBlocker = put(FoglineBlocker.new(), {}, area)
	check(not is_clear())
	blocker.enabled = false
	check(is_clear())
	blocker.enabled = true
	check(not is_clear())
	blocker.free()
	check(is_clear())


func test_every_mode() -> void:
	var body: Node = wall_2d(MIDDLE, Vector2(64, 64)).get_parent()
	var blocker: FoglineBlocker = put(FoglineBlocker.new(), {depth = 48.0}, body)
	# Whether one sees through it, into it and out of it.
	var expected: Dictionary[FoglineBlocker.Mode, Array] = {
		FoglineBlocker.Mode.SOLID: [false, false, false],
		FoglineBlocker.Mode.SEE_INTO: [false, true, true],
		FoglineBlocker.Mode.BRUSH: [false, false, true],
		FoglineBlocker.Mode.VEIL: [true, false, true],
		FoglineBlocker.Mode.PIT: [true, true, false],
		FoglineBlocker.Mode.ONE_WAY: [false, true, false],
		FoglineBlocker.Mode.LIMITED: [false, true, true],
		FoglineBlocker.Mode.HAZE: [false, true, true],
	}
	for mode: FoglineBlocker.Mode in expected:
		blocker.mode = mode
		var outside: Vector2 = Vector2(0, 16)
		equal([is_clear(), is_clear(outside, MIDDLE), is_clear(MIDDLE, outside)], expected[mode])
	blocker.depth = 100.0
	check(is_clear())
