extends Suite
# Signals, hiding, cones, teams and light.

var heard: Array[String] = []


func listen(source: Object, signals: Array[StringName]) -> void:
	for each: StringName in signals:
		source.connect(each, func(..._arguments: Array) -> void: heard.append(str(each)))


func test_a_foe_is_spotted_lost_and_hidden() -> void:
	var fog: FoglineFog2D = fog_2d()
	var player: FoglineActor = figure(FoglineViewer.new(), Vector2.ZERO)
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2(200, 0), {sight_range = 1.0})
	var door: CollisionShape2D = wall_2d(Vector2(100, 0))
	var news: Array[Array] = []
	fog.spotted.connect(func(...arguments: Array) -> void: news.append(arguments))
	fog.lost.connect(func(...arguments: Array) -> void: news.append(arguments))
	listen(guard, [&"spotted", &"lost", &"shown_changed"])
	listen(player, [&"saw"])
	fog.update(TICK)
	check(is_drawn(player) and not is_drawn(guard) and not player.sees(guard))
	door.disabled = true
	fog.update(TICK)
	check(is_drawn(guard) and player.sees(guard) and not guard.sees(player))
	equal(player.get_seen(), [guard])
	equal(guard.get_watchers(), [player])
	move(guard, Vector2(321, 0))
	fog.update(TICK)
	check(not is_drawn(guard))
	equal(news, [[guard, 0], [guard, 0, Fogline.REASON_RANGE]])
	equal(heard, ["shown_changed", "shown_changed", "spotted", "saw", "shown_changed", "lost"])


func test_a_new_foe_is_hidden_before_any_update() -> void:
	fog_2d()
	await get_tree().process_frame
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2.ZERO)
	await get_tree().process_frame
	check(not is_drawn(guard))


func test_a_new_foe_that_leaves_sight_before_any_update_is_hidden() -> void:
	var fog: FoglineFog2D = fog_2d()
	figure(FoglineViewer.new(), Vector2.ZERO)
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2(200, 0))
	await get_tree().process_frame
	check(is_drawn(guard))
	wall_2d(Vector2(100, 0))
	fog.update(TICK)
	check(not is_drawn(guard))


func test_the_game_cannot_show_a_foe_that_is_out_of_sight() -> void:
	for far: Variant in [Vector2(900, 0), Vector3(90, 0, 0)]:
		var fog: FoglineFog = fog_2d() as FoglineFog if far is Vector2 else fog_3d()
		figure(FoglineViewer.new(), far * 0)
		var guard: FoglineActor = figure(FoglineActor.new(), far)
		var sprite: Node = put(Node2D.new() as Node if far is Vector2 else Node3D.new(), {}, guard.get_parent())
		fog.update(TICK)
		guard.get_parent().set(&"visible", true)
		await get_tree().process_frame
		equal([is_drawn(guard), sprite.call(&"is_visible_in_tree")], [false, false])
		guard.get_parent().set(&"visible", true)
		move(guard, far * 0.1)
		fog.update(TICK)
		await get_tree().process_frame
		equal([is_drawn(guard), sprite.call(&"is_visible_in_tree")], [true, true])
		fog.free()


func test_a_foe_in_a_pool_stays_hidden_from_one_fog_to_the_next() -> void:
	figure(FoglineViewer.new(), Vector2.ZERO)
	var pool: Array[FoglineActor] = []
	for index: int in 2:
		pool.append(figure(FoglineActor.new(), Vector2(100, index), {enabled = false}))
	var fog: FoglineFog2D = fog_2d()
	fog.update(TICK)
	fog.free()
	equal(pool.map(is_drawn), [false, false])
	pool[0].enabled = true
	equal(pool.map(is_drawn), [true, false])
	fog = fog_2d()
	fog.update(TICK)
	pool[1].enabled = true
	fog.update(TICK)
	equal(pool.map(is_drawn), [true, true])


func test_a_viewer_rests_only_while_it_is_both_hidden_and_disabled() -> void:
	var fog: FoglineFog2D = fog_2d()
	var player: FoglineActor = figure(FoglineViewer.new(), Vector2.ZERO)
	var rival: FoglineActor = figure(FoglineViewer.new(), Vector2(200, 0), {team = 1})
	var body: Node2D = player.get_parent()
	for state: int in [0, 1, 3, 2, 3, 1, 0]:
		body.visible = state & 1 == 0
		body.process_mode = PROCESS_MODE_DISABLED if state & 2 else PROCESS_MODE_INHERIT
		fog.update(TICK)
		var is_exploring: bool = fog.get_state_at(Vector2(-200, 0)) == FoglineFog.State.VISIBLE
		equal([state, is_exploring, player.sees(rival)], [state, state != 3, state != 3])

	# The fog's own hiding does not count, for a foe that is only paused off the screen.
	player.sight_range = 10.0
	fog.update(TICK)
	rival.get_parent().process_mode = PROCESS_MODE_DISABLED
	fog.update(TICK)
	check(not is_drawn(rival) and rival.sees(player))


func test_a_cone_turns_with_its_parent_in_2d() -> void:
	var fog: FoglineFog2D = fog_2d()
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2.ZERO, {cone_degrees = 60.0})
	var player: FoglineActor = figure(FoglineViewer.new(), Vector2(0, 100))
	check(not guard.sees(player))
	(guard.get_parent() as Node2D).look_at(Vector2(0, 100))
	fog.update(TICK)
	check(guard.sees(player))


func test_a_cone_turns_with_its_parent_in_3d() -> void:
	var fog: FoglineFog3D = fog_3d()
	var guard: FoglineActor = figure(FoglineActor.new(), Vector3.ZERO, {cone_degrees = 60.0})
	var player: FoglineActor = figure(FoglineViewer.new(), Vector3(13, 0, 0))
	check(not guard.sees(player))
	(guard.get_parent() as Node3D).look_at(Vector3(13, 0, 0))
	fog.update(TICK)
	check(guard.sees(player))
	move(player, Vector3(15, 0, 0))
	fog.update(TICK)
	check(not guard.sees(player))


func test_an_outline_stops_at_a_wall() -> void:
	fog_2d()
	wall_2d(Vector2(1110, 0))
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2(1000, 0), {cone_degrees = 60.0})
	var outline: PackedVector2Array = guard.get_outline()
	check(Geometry2D.is_point_in_polygon(Vector2(1090, 5), outline))
	check(not Geometry2D.is_point_in_polygon(Vector2(1130, 5), outline))


func test_a_guard_takes_time_to_notice() -> void:
	var fog: FoglineFog2D = fog_2d()
	var times: Dictionary = {notice_seconds = 1.0, calm_seconds = 1.0}
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2.ZERO, times)
	var player: FoglineActor = figure(FoglineViewer.new(), Vector2(100, 0))
	listen(guard, [&"suspicious", &"noticed", &"lost_track", &"calmed"])
	fog.update(0.5)
	equal(guard.get_suspicion(player), 0.5)
	fog.update(0.5)
	move(player, Vector2(900, 0))
	fog.update(0.5)
	fog.update(1.0)
	equal(heard, ["suspicious", "noticed", "lost_track", "calmed"])


func test_hiding_follows_teams_alliances_and_cloaks() -> void:
	var fog: FoglineFog2D = fog_2d()
	var player: FoglineActor = figure(FoglineViewer.new(), Vector2.ZERO)
	var other: FoglineActor = figure(FoglineActor.new(), Vector2(900, 0))
	var steps: Array[Array] = [
		[func() -> void: pass, true, false],
		[fog.set_allied.bind(0, 1), true, true],
		[fog.set_allied.bind(0, 1, false), true, false],
		[fog.set.bind(&"team", 1), false, true],
		[player.set.bind(&"team", 1), true, true],
		[player.set.bind(&"team", 2), false, true],
		[move.bind(player, Vector2(800, 0)), true, true],
		[player.set.bind(&"visibility", 0.0), false, true],
		[player.set.bind(&"visibility", 1.0), true, true],
		[player.set.bind(&"enabled", false), false, true],
		[player.set.bind(&"hides_parent", false), true, true],
	]
	for step: Array in steps:
		var action: Callable = step[0]
		action.call()
		fog.update(TICK)
		equal([is_drawn(player), is_drawn(other)], step.slice(1))


func test_at_night_only_what_is_lit_is_seen() -> void:
	var fog: FoglineFog2D = fog_2d({ambient_light = 0.0})
	figure(FoglineViewer.new(), Vector2.ZERO)
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2(200, 0))
	var lamp: FoglineLight = figure(FoglineLight.new(), Vector2(600, 0))
	var steps: Array[Array] = [
		[func() -> void: pass, false],
		[move.bind(lamp, Vector2(250, 0)), true],
		[lamp.set.bind(&"enabled", false), false],
		[lamp.set.bind(&"enabled", true), true],
		[Callable(lamp.get_parent(), &"remove_child").bind(lamp), false],
		[fog.set.bind(&"ambient_light", 0.5), true],
	]
	for step: Array in steps:
		var action: Callable = step[0]
		action.call()
		fog.update(TICK)
		equal(is_drawn(guard), step[1])
	equal(fog.get_light_at(Vector2.ZERO), 0.5)
	lamp.free()


func test_a_lamp_in_3d_is_stopped_by_a_wall() -> void:
	var fog: FoglineFog3D = fog_3d({ambient_light = 0.0})
	figure(FoglineLight.new(), Vector3.ZERO, {height = 1.0})
	wall_3d(Vector3(1, 1, 0), box(Vector3(0.2, 2, 2)))
	equal([fog.get_light_at(Vector3(-2, 1, 0)), fog.get_light_at(Vector3(2, 1, 0))], [1.0, 0.0])


func test_what_the_inspector_shows_is_saved() -> void:
	var original: FoglineActor = figure(FoglineViewer.new(), Vector2.ZERO, {team = 1})
	original.sight_range = 14.0
	original.owner = original.get_parent()
	var scene: PackedScene = PackedScene.new()
	scene.pack(original.get_parent())
	var copy: FoglineActor = put(scene.instantiate()).get_child(0)
	equal([copy.team, copy.sight_range], [1, 14.0])


func test_a_guard_hears_through_a_wall_without_learning_whom() -> void:
	var fog: FoglineFog2D = fog_2d()
	var ears: FoglineSense = with(FoglineSense.new(), {channels = 0, blip = true})
	ears.notice_seconds = 1.0
	ears.sense_range = 250.0
	var guard: FoglineActor = figure(FoglineActor.new(), Vector2(200, 0))
	guard.senses = [ears]
	var thief: FoglineActor = figure(FoglineViewer.new(), Vector2.ZERO)
	wall_2d(Vector2(100, 0))
	var targets: Array = []
	guard.suspicious.connect(func(target: FoglineActor) -> void: targets.append(target))
	thief.signatures = [0.5]
	fog.update(0.25)
	equal(guard.get_suspicion(), 0.0)
	ears.sense_range = 500.0
	fog.update(0.25)
	equal(targets, [null])
	equal([guard.get_suspicion(), guard.get_suspicion(thief)], [0.25, 0.0])
	equal(guard.get_suspected_places(), PackedVector2Array([Vector2.ZERO]))


func test_editing_a_property_keeps_what_the_node_has_none_for() -> void:
	var fog: FoglineFog3D = fog_3d()
	var guard: FoglineActor = figure(FoglineActor.new(), Vector3.ZERO)
	equal(fog.world.set_actor(guard.id, {reach_up = 2.0}, {team = 1, user = 7}), Fogline.OK)
	fog.awareness.set_traits(guard.id, {value = 9})
	guard.sight_range = 9.0
	var held: Dictionary = fog.world.get_actor(guard.id)
	equal([held.viewer.range, held.viewer.reach_up, held.options.user], [9.0, 2.0, 7])
	equal(fog.awareness.get_traits(guard.id).value, 9)
