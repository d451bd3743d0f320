extends Suite
# Each kind of 3D node that blocks sight. The line under test runs along X, at Y = Z = 1.

const MIDDLE: Vector3 = Vector3(5, 1, 1)

var fog: FoglineFog3D = fog_3d({cell_size = 2.0})


func is_clear(y: float = 1.0, z: float = 1.0) -> bool:
	fog.update(TICK)
	return fog.is_line_clear(Vector3(0, y, z), Vector3(10, y, z))


func follows_moves_and_toggles(node: Node3D, switch: StringName, off: Variant) -> void:
	check(not is_clear())
	check(is_clear(4.0))
	node.position.z += 50
	check(is_clear() and not is_clear(1.0, 51.0))
	node.position += Vector3(0, 3, -50)
	check(is_clear() and not is_clear(4.0))
	node.position.y -= 3
	var on: Variant = node.get(switch)
	node.set(switch, off)
	check(is_clear())
	node.set(switch, on)
	check(not is_clear())
	node.free()
	check(is_clear())
	equal(fog.world.get_info().blocker_count, 0)


func test_every_collision_shape() -> void:
	var mesh: BoxMesh = BoxMesh.new()
	for shape: Shape3D in [
		BoxShape3D.new(),
		SphereShape3D.new(),
		CylinderShape3D.new(),
		CapsuleShape3D.new(),
		with(ConvexPolygonShape3D.new(), {points = mesh.get_faces()}),
		mesh.create_trimesh_shape(),
	]:
		var node: CollisionShape3D = wall_3d(MIDDLE, shape)
		check(is_clear(1.0, 2.0))
		follows_moves_and_toggles(node, &"disabled", true)


func test_a_collision_polygon() -> void:
	var corners: PackedVector2Array = [Vector2(-1, -1), Vector2(1, -1), Vector2(0, 1)]
	var body: Node = put(StaticBody3D.new(), {position = MIDDLE})
	var node: CollisionPolygon3D = put(CollisionPolygon3D.new(), {polygon = corners}, body)
	check(is_clear(1.0, 2.0))
	node.depth = 4.0
	check(not is_clear(1.0, 2.0))
	follows_moves_and_toggles(node, &"disabled", true)


func test_csg() -> void:
	var node: CSGBox3D = put(CSGBox3D.new(), {position = MIDDLE, use_collision = true})
	await get_tree().process_frame
	check(is_clear(1.0, 2.0))
	node.size.z = 4.0
	await get_tree().process_frame
	check(not is_clear(1.0, 2.0))
	follows_moves_and_toggles(node, &"use_collision", false)


func test_csg_blocks_before_godot_has_made_its_mesh() -> void:
	var combiner: Node = put(CSGCombiner3D.new(), {position = MIDDLE, use_collision = true})
	put(CSGBox3D.new(), {}, combiner)
	check(not is_clear())


func test_a_fallen_log_is_low_and_a_ramp_blocks_nothing() -> void:
	var fallen: CollisionShape3D = wall_3d(Vector3(5, 0.5, 1), CylinderShape3D.new())
	check(not is_clear(1.4))
	fallen.rotation.x = PI / 2
	check(is_clear(1.4) and not is_clear(0.5, 1.9))
	fallen.free()
	wall_3d(MIDDLE, box(Vector3(6, 0.2, 2))).rotation.z = 0.4
	check(is_clear())


func test_a_grid_map() -> void:
	var map: GridMap = grid_map()
	check(is_clear())
	map.set_cell_item(Vector3i(2, 0, 0), BLOCK)
	check(not is_clear(1.0, 1.9) and is_clear(1.0, 2.1) and is_clear(2.1))
	var info: Dictionary = fog.world.get_blocker(fog.world.next_blocker(0)).info
	equal(info.kind, Fogline.BLOCKER_TILES)
	follows_moves_and_toggles(map, &"collision_layer", 2)


func test_a_turned_item_and_whole_cells() -> void:
	var map: GridMap = grid_map()
	map.set_cell_item(Vector3i(2, 0, 0), POST)
	check(not is_clear(1.0, 1.7) and is_clear(1.0, 0.3))
	var about: int = map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI))
	map.set_cell_item(Vector3i(2, 0, 0), POST, about)
	check(is_clear(1.0, 1.7) and not is_clear(1.0, 0.3) and is_clear())
	put(FoglineBlocker.new(), {whole_cells = true}, map)
	check(not is_clear() and is_clear(2.1))


func test_a_height_map() -> void:
	var hill: HeightMapShape3D = with(HeightMapShape3D.new(), {map_width = 3, map_depth = 3})
	hill.map_data = [0, 0, 0, 0, 1.5, 0, 0, 0, 0]
	var node: CollisionShape3D = wall_3d(Vector3(5, 0, 1), hill)
	node.scale = Vector3(2, 2, 2)
	check(not is_clear(2.9) and is_clear(3.1) and is_clear(1.6, 2.0) and not is_clear(1.4, 2.0))
	hill.map_data = [0, 0, 0, 0, 0.25, 0, 0, 0, 0]
	check(is_clear())
	hill.map_data = [0, 0, 0, 0, 1.5, 0, 0, 0, 0]
	check(not is_clear())
	node.disabled = true
	check(is_clear())
	node.free()
	equal(fog.world.get_info().terrain, 0)


func hill_of(height: float) -> CollisionShape3D:
	var hill: HeightMapShape3D = with(HeightMapShape3D.new(), {map_width = 3, map_depth = 3})
	hill.map_data = [0, 0, 0, 0, height, 0, 0, 0, 0]
	return wall_3d(Vector3(5, 0, 1), hill)


func test_the_newest_height_map_that_is_on_counts() -> void:
	var old: CollisionShape3D = hill_of(9.0)
	check(not is_clear(8.0))
	old.get_parent().queue_free()
	var low: CollisionShape3D = hill_of(3.0)
	check(is_clear(4.0) and not is_clear(2.0))
	await get_tree().process_frame
	low.disabled = true
	var high: CollisionShape3D = hill_of(6.0)
	check(not is_clear(5.0))
	low.disabled = false
	refuses("one height map at a time", is_clear)
	check(is_clear(4.0))
	low.free()
	check(not is_clear(5.0))
	high.disabled = true
	check(is_clear())


func test_a_stretched_cylinder_is_an_ellipse() -> void:
	var node: CollisionShape3D = wall_3d(Vector3(5, 1, 4), CylinderShape3D.new())
	node.scale.x = 8.0
	check(is_clear())
	node.rotation.y = PI / 2
	check(not is_clear())


func test_a_floor_hides_nothing_and_a_wall_on_it_does() -> void:
	wall_3d(Vector3(0, -0.5, 0), box(Vector3(1000, 1, 1000)))
	wall_3d(Vector3(4, 1.5, 0), box(Vector3(1, 3, 6)))
	figure(FoglineViewer.new(), Vector3(0, 0.9, 0), {feet_height = -0.9})
	var behind: FoglineActor = figure(FoglineActor.new(), Vector3(9, 0, 0))
	var beside: FoglineActor = figure(FoglineActor.new(), Vector3(-9, 0, 0))
	fog.update(TICK)
	equal([is_drawn(behind), is_drawn(beside)], [false, true])
	equal(fog.get_state_at(Vector3(9, 0, 0)), FoglineFog.State.UNSEEN)
	equal(fog.get_state_at(Vector3(-9, 0, 0)), FoglineFog.State.VISIBLE)
	check(fog.get_area().size.x < 1000)
