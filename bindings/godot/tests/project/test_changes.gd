extends Suite
# Every change counts in the next update, however large the scene is.

const CROWD: int = 2000
const SIDE: int = 12
const ASIDE: Transform2D = Transform2D(0.0, Vector2(0, -100))


class OwnLayer:
	extends TileMapLayer


class TellingLayer:
	extends FoglineTileMapLayer


class SilencedLayer:
	extends FoglineTileMapLayer

	func _update_cells(_coords: Array[Vector2i], _forced_cleanup: bool) -> void:
		pass


var random: RandomNumberGenerator = RandomNumberGenerator.new()


func _init() -> void:
	random.seed = 1


# Each property in turn is changed to clear the line, and then changed back.
func each_change_counts(fog: FoglineFog, is_clear: Callable, changes: Array[Array]) -> void:
	for change: Array in changes:
		var object: Object = change[0]
		var property: StringName = change[1]
		var before: Variant = object.get(property)
		for value: Variant in [before, change[2], before]:
			object.set(property, value)
			fog.update(TICK)
			equal([property, is_clear.call()], [property, not is_same(value, before)])


func test_the_first_change_to_one_of_many_2d_shapes() -> void:
	var fog: FoglineFog2D = fog_2d()
	for index: int in CROWD:
		wall_2d(Vector2(40 * index, 1000))
	var is_clear: Callable = fog.is_line_clear.bind(Vector2(0, 10), Vector2(300, 10))
	var room: Node = put(Node2D.new())
	var door: CollisionShape2D = wall_2d(Vector2(100, 0))
	door.get_parent().reparent(room)
	each_change_counts(fog, is_clear, [
		[door, &"disabled", true],
		[door, &"scale", Vector2(0.01, 0.01)],
		[door, &"shape", null],
		[door.shape, &"size", Vector2.ONE],
		[door.get_parent(), &"collision_layer", 2],
		[room, &"position", Vector2(0, -500)],
	])
	var polygon: Node = put(CollisionPolygon2D.new(), {polygon = SQUARE}, door.get_parent())
	door.free()
	each_change_counts(fog, is_clear, [
		[polygon, &"disabled", true], [polygon, &"polygon", PackedVector2Array()]
	])
	polygon.free()
	var outline: Resource = with(OccluderPolygon2D.new(), {polygon = SQUARE})
	var occluder: Node = put(LightOccluder2D.new(), {occluder = outline}, room)
	occluder.set(&"position", Vector2(300, 0))
	each_change_counts(fog, is_clear, [
		[room, &"visible", false],
		[occluder, &"occluder_light_mask", 2],
		[occluder, &"occluder", null],
		[outline, &"closed", false],
		[outline, &"polygon", ASIDE * SQUARE],
	])


func test_the_first_change_to_one_of_many_3d_shapes() -> void:
	var fog: FoglineFog3D = fog_3d()
	for index: int in CROWD:
		wall_3d(Vector3(2 * index, 0, 50), BoxShape3D.new())
	var is_clear: Callable = fog.is_line_clear.bind(Vector3(0, 1.5, 1.5), Vector3(10, 1.5, 1.5))
	var door: CollisionShape3D = wall_3d(Vector3(5, 1, 1), box(Vector3(0.2, 2, 2)))
	each_change_counts(fog, is_clear, [
		[door, &"disabled", true],
		[door, &"shape", null],
		[door.shape, &"size", Vector3.ONE * 0.1],
		[door.get_parent(), &"collision_layer", 2],
		[door.get_parent(), &"rotation", Vector3(0, PI / 2, 0)],
	])
	door.free()
	var map: GridMap = grid_map()
	map.set_cell_item(Vector3i(2, 0, 0), BLOCK)
	each_change_counts(fog, is_clear, [
		[map, &"cell_size", Vector3(8, 8, 8)],
		[map, &"cell_scale", 0.1],
		[map, &"cell_center_y", false],
		[map, &"cell_center_z", false],
		[map, &"mesh_library", null],
		[map.mesh_library.get_item_shapes(BLOCK)[0], &"size", Vector3.ONE * 0.1],
	])


func test_a_body_that_is_both_hidden_and_disabled_stops_blocking() -> void:
	for is_flat: bool in [true, false]:
		var fog: FoglineFog = fog_2d() as FoglineFog if is_flat else fog_3d()
		var room: Node = put(Node2D.new() as Node if is_flat else Node3D.new())
		var ends: Array = [Vector2(0, 10), Vector2(300, 10)] if is_flat else [Vector3.UP, Vector3(9, 1, 0)]
		var is_clear: Callable = Callable(fog, &"is_line_clear").bindv(ends)
		var door: Node = (
			wall_2d(Vector2(100, 0)) as Node if is_flat else wall_3d(Vector3(5, 1, 0), box(Vector3.ONE))
		).get_parent()
		door.reparent(room)
		for each: Node in [door, room]:
			each.set(&"visible", false)
			each_change_counts(fog, is_clear, [[each, &"process_mode", PROCESS_MODE_DISABLED]])
			each.set(&"visible", true)
			each.process_mode = PROCESS_MODE_DISABLED
			each_change_counts(fog, is_clear, [[each, &"visible", false]])
			each.process_mode = PROCESS_MODE_INHERIT
		room.set(&"visible", false)
		room.process_mode = PROCESS_MODE_DISABLED
		door.process_mode = PROCESS_MODE_ALWAYS
		each_change_counts(fog, is_clear, [[door, &"process_mode", PROCESS_MODE_INHERIT]])
		door.process_mode = PROCESS_MODE_INHERIT
		door.set(&"disable_mode", CollisionObject2D.DISABLE_MODE_KEEP_ACTIVE)
		each_change_counts(fog, is_clear, [[door, &"disable_mode", 0]])
		room.free()
		fog.free()


func test_hiding_and_pausing_a_level_opens_none_of_its_walls() -> void:
	var fog: FoglineFog2D = fog_2d()
	var level: Node2D = put(Node2D.new())
	var outline: Resource = with(OccluderPolygon2D.new(), {polygon = SQUARE})
	var door: Node = put(LightOccluder2D.new(), {occluder = outline, position = Vector2(100, 0)}, level)
	wall_2d(Vector2(-100, 0)).get_parent().reparent(level)
	var hero: Node = figure(FoglineViewer.new(), Vector2.ZERO).get_parent()
	hero.reparent(level)
	level.hide()
	level.process_mode = PROCESS_MODE_DISABLED
	fog.update(TICK)
	for behind: Vector2 in [Vector2(200, 0), Vector2(-200, 0)]:
		equal(fog.get_state_at(behind), FoglineFog.State.UNSEEN)
	var is_clear: Callable = fog.is_line_clear.bind(Vector2(-50, 0), Vector2(200, 0))
	each_change_counts(fog, is_clear, [[door, &"visible", false]])

	# Without an enabled actor or the fog, it is a room that has been put away.
	is_clear = fog.is_line_clear.bind(Vector2(-200, 0), Vector2(200, 0))
	each_change_counts(fog, is_clear, [[hero.get_child(0), &"enabled", false]])
	for mover: Node in [hero, figure(FoglineActor.new(), Vector2.ZERO).get_parent(), fog]:
		for parent: Node in [level, self]:
			mover.reparent(parent)
			fog.update(TICK)
			equal(is_clear.call(), parent == self)


func test_what_a_foe_carries_blocks_while_the_fog_hides_the_foe() -> void:
	var fog: FoglineFog2D = fog_2d()
	var foe: FoglinePart = figure(FoglineActor.new(), Vector2(100, 0))
	var outline: Resource = with(OccluderPolygon2D.new(), {polygon = SQUARE})
	var shield: Node = put(LightOccluder2D.new(), {occluder = outline}, foe.get_parent())
	shield.set(&"position", Vector2(-40, 0))
	put(FoglineBlocker.new(), {}, shield)
	figure(FoglineViewer.new(), Vector2.ZERO)
	for tick: int in 4:
		fog.update(TICK)
		equal(is_drawn(foe), false)
	shield.set(&"visible", false)
	fog.update(TICK)
	equal(is_drawn(foe), true)


func test_a_change_to_a_tile_set() -> void:
	var fog: FoglineFog2D = fog_2d()
	var layer: TileMapLayer = layer_of(true)
	layer.set_cell(Vector2i(3, 0), 0, WALL)
	var tile: TileData = layer.get_cell_tile_data(Vector2i(3, 0))
	each_change_counts(fog, fog.is_line_clear.bind(Vector2(0, 16), Vector2(112, 16)), [
		[layer, &"tile_set", null],
		[layer, &"occlusion_enabled", false],
		[layer, &"tile_map_data", PackedByteArray()],
		[tile, &"occlusion_layer_0/polygon_0/polygon", null],
		[tile.get_occluder_polygon(0, 0), &"closed", false],
		[tile.get_occluder_polygon(0, 0), &"polygon", ASIDE * SQUARE],
	])


func test_a_layer_that_stops_colliding_or_loses_its_tiles() -> void:
	var fog: FoglineFog2D = fog_2d()
	var layer: TileMapLayer = layer_of(false)
	layer.set_cell(Vector2i(3, 0), 0, WALL)
	var is_clear: Callable = fog.is_line_clear.bind(Vector2(0, 16), Vector2(300, 16))
	each_change_counts(fog, is_clear, [[layer, &"collision_enabled", false]])
	layer.tile_set.remove_source(0)
	fog.update(TICK)
	equal(is_clear.call(), true)


# `edit` changes the node at random. What the fog then holds must be what it gets by reading afresh.
func edits_match_a_fresh_reading(fog: FoglineFog, node: Node, edit: Callable) -> void:
	var ends: Array[PackedVector3Array] = [[], []]
	for index: int in 800:
		var place: Vector3 = Vector3(random.randf() - 0.5, random.randf() / 6, random.randf() - 0.5)
		ends[0].append(place * SIDE)
		ends[1].append(place * SIDE + Vector3(random.randfn(), 0, random.randfn()))
	var answers: Dictionary[PackedByteArray, bool] = {}
	for stretch: int in 8:
		for tick: int in 6:
			for count: int in random.randi_range(0, 8):
				edit.call()
			if tick == 3:
				await get_tree().process_frame
			fog.update(TICK)
		var followed: PackedByteArray = fog.world.sight_clear_many(ends[0], ends[1])
		fog.refresh(node)
		fog.update(TICK)
		check(followed == fog.world.sight_clear_many(ends[0], ends[1]))
		answers[followed] = true
	equal(answers.size(), 8)


func random_index() -> int:
	return random.randi_range(0, SIDE) - (SIDE >> 1)


func edit_layer(layer: TileMapLayer) -> void:
	var cell: Vector2i = Vector2i(random_index(), random_index())
	var used: Array[Vector2i] = layer.get_used_cells()
	match random.randi_range(0, 9):
		0:
			layer.position.x += 8
		1, 2, 3 when not used.is_empty():
			layer.erase_cell(used[random.randi() % used.size()])
		_:
			layer.set_cell(cell, 0, Vector2i(random.randi_range(0, 2), 0))


func test_random_edits_to_a_layer_whatever_its_script() -> void:
	var fog: FoglineFog2D = fog_2d({cell_size = 32.0})
	for script: GDScript in [null, OwnLayer, TellingLayer, SilencedLayer]:
		var layer: TileMapLayer = layer_of(false)
		layer.set_script(script)
		layer.visible = script != TellingLayer
		await edits_match_a_fresh_reading(fog, layer, edit_layer.bind(layer))
		equal(layer.get_script(), script if script else FoglineTileMapLayer)
		layer.free()
		equal(fog.world.get_info().blocker_count, 0)


func edit_map(map: GridMap) -> void:
	var cell: Vector3i = Vector3i(random_index(), random.randi_range(0, 1), random_index())
	var used: Array[Vector3i] = map.get_used_cells()
	match random.randi_range(0, 9):
		0:
			map.position.z += 0.5
		1, 2, 3 when not used.is_empty():
			map.set_cell_item(used[random.randi() % used.size()], random.randi_range(-1, 0))
		_:
			map.set_cell_item(cell, random.randi_range(0, 1), random.randi_range(0, 23))


func test_random_edits_to_a_grid_map() -> void:
	var map: GridMap = grid_map()
	await edits_match_a_fresh_reading(fog_3d({cell_size = 2.0}), map, edit_map.bind(map))


func test_an_edit_keeps_the_other_blockers_and_a_new_script_loses_none() -> void:
	var fog: FoglineFog2D = fog_2d()
	var layer: TileMapLayer = layer_of(false)
	for x: int in 3:
		layer.set_cell(Vector2i(x, 5), 0, WALL)
	fog.update(TICK)
	var id: int = fog.world.next_blocker(0)
	var is_clear: Callable = fog.is_line_clear.bind(Vector2(48, 0), Vector2(48, 300))
	layer.erase_cell(Vector2i(1, 5))
	fog.update(TICK)
	equal([is_clear.call(), fog.world.next_blocker(0)], [true, id])
	layer.set_script(OwnLayer)
	layer.set_cell(Vector2i(1, 5), 0, WALL)
	fog.update(TICK)
	equal(is_clear.call(), false)
	layer.set_script(TellingLayer)
	fog.update(TICK)
	layer.set_script(null)
	layer.erase_cell(Vector2i(1, 5))
	await get_tree().process_frame
	fog.update(TICK)
	equal(is_clear.call(), true)


func test_without_comparing_only_a_layer_that_tells_is_followed() -> void:
	var fog: FoglineFog2D = fog_2d({compares_cells = false})
	var telling: TileMapLayer = layer_of(false)
	var own: TileMapLayer = layer_of(false)
	own.set_script(OwnLayer)
	fog.update(TICK)
	telling.set_cell(Vector2i(3, 0), 0, WALL)
	own.set_cell(Vector2i(3, 5), 0, WALL)
	fog.update(TICK)
	equal(fog.world.get_info().blocker_count, 1)
	fog.refresh(own)
	check(not fog.is_line_clear(Vector2(0, 176), Vector2(300, 176)))


func test_the_area_follows_any_viewer_of_an_army() -> void:
	var fog: FoglineFog3D = fog_3d()
	var army: Array[FoglinePart] = []
	for index: int in 100:
		army.append(figure(FoglineViewer.new(), Vector3.ZERO))
	fog.update(TICK)
	for index: int in [70, 30]:
		move(army[index], Vector3(200 - index, 0, 0))
		fog.update(TICK)
		equal(fog.get_state_at(Vector3(205 - index, 0, 0)), FoglineFog.State.VISIBLE)


func test_a_watch_refuses_what_it_cannot_watch_and_holds_nothing_for_long() -> void:
	var watch: FoglineWatch = FoglineWatch.create()
	var node: CollisionShape2D = wall_2d(Vector2.ZERO)
	refuses("cannot be watched", func() -> void: watch.add(node, "get_polygon", 1))
	refuses("cannot be watched", func() -> void: watch.add(null, "get_shape", 1))
	var slot: int = watch.add(node, "get_shape", 7)
	var first: WeakRef = weakref(node.shape)
	node.shape = CircleShape2D.new()
	var second: WeakRef = weakref(node.shape)
	equal([watch.poll(), watch.poll()], [PackedInt64Array([7]), PackedInt64Array()])
	node.free()
	equal([watch.poll(), first.get_ref()], [PackedInt64Array(), null])
	watch.remove(slot)
	equal(second.get_ref(), null)
	refuses("not in use", func() -> void: watch.remove(slot))
	refuses("not in use", func() -> void: watch.remove(-1))
