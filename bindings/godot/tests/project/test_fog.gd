extends Suite
# The explored map and its saves.

const FAR: Vector2 = Vector2(3000, -2000)

var fog: FoglineFog2D = fog_2d({name = "Fog"})
var player: FoglineActor = figure(FoglineViewer.new(), Vector2(16, 16))


func test_the_map_grows_and_remembers() -> void:
	fog.update(TICK)
	equal(fog.get_state_at(Vector2.ZERO), FoglineFog.State.VISIBLE)
	equal(fog.get_state_at(FAR), FoglineFog.State.UNSEEN)
	move(player, FAR)
	fog.update(TICK)
	equal(fog.get_state_at(Vector2.ZERO), FoglineFog.State.EXPLORED)
	equal(fog.get_state_at(FAR), FoglineFog.State.VISIBLE)
	fog.reset()
	equal(fog.get_explored_share(), 0.0)


func test_a_fixed_area_can_be_revealed() -> void:
	fog.area = Rect2(640, 0, 320, 320)
	fog.reveal(Rect2(640, 0, 160, 320))
	fog.update(TICK)
	equal(fog.get_area(), fog.area)
	equal(fog.get_explored_share(), 0.5)


func test_a_property_keeps_the_explored_map_and_the_games_own_options() -> void:
	fog.world.set_padding(0.0)
	fog.update(TICK)
	move(player, FAR)
	fog.update(TICK)
	fog.collision_mask = 3
	fog.occluder_mask = 3
	fog.ambient_light = 0.5
	fog.cell_size = 0.0
	fog.area = Rect2(-320, -320, 640, 640)
	fog.update(TICK)
	equal([fog.get_state_at(Vector2.ZERO), fog.get_area()], [FoglineFog.State.EXPLORED, fog.area])
	equal([fog.world.get_options().padding, fog.world.get_options().ambient], [0.0, 0.5])


func test_it_updates_itself() -> void:
	fog.automatic = true
	for tick: int in 2:
		await get_tree().physics_frame
	equal(fog.get_state_at(Vector2.ZERO), FoglineFog.State.VISIBLE)


func test_a_save_loads_into_a_new_fog() -> void:
	var guard: FoglineActor = figure(FoglineActor.new(), FAR)
	move(player, FAR)
	fog.update(TICK)
	move(player, Vector2.ZERO)
	fog.update(TICK)
	var saved: PackedByteArray = fog.save_state()
	fog.free()
	# The actors get other ids.
	move_child(guard.get_parent(), 0)
	fog = fog_2d({name = "Fog"})
	equal(fog.load_state(saved), OK)
	fog.update(TICK)
	equal(fog.get_state_at(FAR), FoglineFog.State.EXPLORED)
	equal(fog.get_state_at(Vector2.ZERO), FoglineFog.State.VISIBLE)
	equal(fog.awareness.get_contact(0, guard.id).knowledge, Fogline.KNOWLEDGE_REMEMBERED)


func test_a_bad_save_changes_nothing() -> void:
	fog.update(TICK)
	var saved: PackedByteArray = fog.save_state()
	move(player, FAR)
	fog.update(TICK)
	var before: PackedByteArray = fog.save_state()
	for bytes: PackedByteArray in [PackedByteArray(), saved.slice(0, 99), var_to_bytes([1])]:
		refuses("cannot load", func() -> void: check(fog.load_state(bytes) != OK))
	for part: String in ["grid", "awareness"]:
		var save: Dictionary = bytes_to_var(saved)
		save[part][30] ^= 1
		refuses("damaged", fog.load_state.bind(var_to_bytes(save)))
	equal(fog.save_state(), before)
	fog.cell_size = 16.0
	refuses("its cell size is 32", fog.load_state.bind(saved))
