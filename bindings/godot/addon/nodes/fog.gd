@tool
@icon("../icons/fog.svg")
class_name FoglineFog
extends Node
## The base of [FoglineFog2D] and [FoglineFog3D].
##
## A fog node finds the walls, actors and lights of its viewport, follows them, and draws the fog.

@warning_ignore_start("unused_signal")  # FoglineCast emits them
## [param by_team] has caught sight of [param actor].
signal spotted(actor: FoglineActor, by_team: int)
## [param by_team] has lost sight of [param actor], and remembers where it was. [param reason] is
## such as [code]Fogline.REASON_OCCLUDED[/code].
signal lost(actor: FoglineActor, by_team: int, reason: int)
## [param by_team] no longer remembers where [param actor] was.
signal forgotten(actor: FoglineActor, by_team: int)

## What the team knows of a place.
enum State {
	UNSEEN = Fogline.CELL_UNSEEN,
	EXPLORED = Fogline.CELL_EXPLORED,
	VISIBLE = Fogline.CELL_VISIBLE,
}

## Running fog nodes are in this group.
const GROUP: StringName = &"fogline_fog"

## The team whose sight is shown.
@export_range(0, 31) var team: int = 0:
	set(value):
		team = value
		_team_changed()
## The light that is everywhere. Below 1, a [FoglineLight] matters.
@export_range(0, 1, 0.01) var ambient_light: float = 1.0:
	set(value):
		ambient_light = value
		_rules_changed()
## Whether it calls [method update] itself, at the end of each physics tick.
@export var automatic: bool = true
## Each viewer clears the fog once in this many updates. Raise it for an army.
@export_range(1, 30) var updates_per_scan: int = 1:
	set(value):
		updates_per_scan = value
		_rules_changed()
## Whether each update looks for edits in every [GridMap], and in every [TileMapLayer] whose script
## does not extend [FoglineTileMapLayer]. That takes time for each cell. For a huge map, turn this off
## and call [method refresh] after an edit.
@export var compares_cells: bool = true

@export_group("Look")
## Whether the fog is drawn. Foes hide either way.
@export var draws_fog: bool = true:
	set(value):
		draws_fog = value
		_look_changed()
## The colour of the fog.
@export_color_no_alpha var colour: Color = Color("07101a"):
	set(value):
		colour = value
		_look_changed()
## How thick it is over ground that has never been seen.
@export_range(0, 1, 0.01) var unseen_opacity: float = 1.0:
	set(value):
		unseen_opacity = value
		_look_changed()
## How thick it is over ground that has been seen before.
@export_range(0, 1, 0.01) var explored_opacity: float = 0.62:
	set(value):
		explored_opacity = value
		_look_changed()
## How thick it is over visible ground without light. Set it to 0 if the game draws its own light.
@export_range(0, 1, 0.01) var dark_opacity: float = 0.45:
	set(value):
		dark_opacity = value
		_look_changed()
## The width of its edge. Softer fog is also much cheaper.
@export_range(0, 4, 0.05, "or_greater", "suffix:cells") var softness: float = 0.5:
	set(value):
		softness = value
		_look_changed()
## How long a place takes to clear or to cloud over.
@export_range(0, 10, 0.05, "or_greater", "suffix:s") var fade_seconds: float = 0.15:
	set(value):
		fade_seconds = value
		_look_changed()

@export_group("Debug")
## Draws what Fogline holds over the running game.
@export_flags("Blockers", "Inactive", "Terrain", "Cones", "Lights", "Sight") var debug_view: int = 0
## For Sight: the actor that looks.
@export var debug_viewer: FoglineActor
## For Sight: the actor that it looks at. The line is green as far as it is seen. Then it is grey
## for range, orange for the cone, red for a blocker and blue for darkness.
@export var debug_target: FoglineActor

## The library's own objects, for what the nodes do not cover. Their unit is one cell. They are null
## outside the tree.
var world: FoglineWorld
## The tile fog of [member world].
var grid: FoglineGrid
## What each team knows of the actors of [member world].
var awareness: FoglineAwareness

var _space: FoglineSpace
var _scenery: FoglineScenery
var _cast: FoglineCast
var _lamps: FoglineLamps
var _territory: FoglineTerritory
var _picture: FoglinePicture = FoglinePicture.new()
var _unread: Dictionary[Node, bool] = {}
var _is_settling: bool = false


func _init() -> void:
	# After the game's own scripts have moved things.
	process_physics_priority = 1000
	process_priority = 1000


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		return
	world = FoglineWorld.create()
	grid = FoglineGrid.create(world, {stagger_explorers = true})
	awareness = FoglineAwareness.create(world)
	_picture.start(grid)
	add_to_group(GROUP)
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)
	_read_viewport()
	# A new scene is drawn once before it is processed.
	_process.call_deferred(0.0)


func _exit_tree() -> void:
	if not world:
		return
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().node_removed.disconnect(_on_node_removed)
	remove_from_group(GROUP)
	if _space:
		_cast.release_all()
		_lamps.release_all()
		_scenery.release_all()
	_unread.clear()
	_picture.stop()
	_space = null
	_scenery = null
	_cast = null
	_lamps = null
	_territory = null
	awareness = null
	grid = null
	world = null
	# The fog of the next level may be waiting for a player that outlives this one.
	get_tree().call_group(GROUP, &"_read_viewport")


func _physics_process(delta: float) -> void:
	if automatic and world:
		update(delta)


func _process(delta: float) -> void:
	if _catch_up():
		_picture.update(delta, _space.cell_size, draws_fog)
		_draw_debug(_debug_lines())


## Follows the scene by [param delta] seconds: moves, sight, hiding and then signals.
func update(delta: float) -> void:
	if not _catch_up():
		return
	_scenery.follow(compares_cells)
	# A layer's scene tiles may just have been added, and their scripts have run.
	if not _catch_up():
		return
	_cast.follow()
	if ambient_light < 1.0:
		_lamps.follow()
	_territory.follow(_cast)
	grid.update()
	awareness.update(delta)
	_cast.tell_news()


## Reads [param node] and all below it again, before the next update or query. It is needed only
## while [member compares_cells] is off.
func refresh(node: Node) -> void:
	if world and node and node.is_inside_tree():
		for each: Node in FoglineScenery.subtree(node):
			_on_node_added(each)


## Makes two teams share their sight and stop being foes, or ends that.
func set_allied(one: int, other: int, allied: bool = true) -> void:
	if not _catch_up():
		return
	if mini(one, other) < 0 or maxi(one, other) >= Fogline.MAX_TEAMS:
		push_error("Teams are numbered from 0 to 31.")
		return
	for pair: Vector2i in [Vector2i(one, other), Vector2i(other, one)]:
		var others: int = world.allies(pair.x) & ~(1 << pair.y)
		world.set_allies(pair.x, others | int(allied) << pair.y)
	_cast.doubt_all()


## Where the team's radar and hearing have found something: (x, y) in 2D and (x, z) in 3D.
func get_blips() -> PackedVector2Array:
	var places: PackedVector2Array = []
	if _catch_up():
		for contact: Dictionary in awareness.list_contacts(team):
			var point: Vector3 = contact.position
			if contact.knowledge == Fogline.KNOWLEDGE_BLIP:
				places.append(_space.ground_of(point))
	return places


## The part of [method get_area] that the team has explored, from 0 to 1.
func get_explored_share() -> float:
	return grid.explored_share(team) if _catch_up() else 0.0


## The ground that the fog and its textures cover: X and Y in 2D, X and Z in 3D.
func get_area() -> Rect2:
	return _space.rect_of(_territory.cells) if _catch_up() else Rect2()


## Marks a piece of [method get_area] as explored by the team, as a found map would.
func reveal(ground: Rect2) -> void:
	if _catch_up():
		grid.set_cells(team, _space.cells_of(ground), Fogline.CELL_EXPLORED)


## Covers the whole map again for every team.
func reset() -> void:
	if _catch_up():
		grid.reset()


## A small picture of [method get_area], a pixel for each cell: black where unseen, grey where
## explored and white where visible. It keeps itself up to date.
func get_minimap_texture() -> Texture2D:
	return _picture.minimap_texture()


## Keeps the uniforms of [code]fog_map.gdshaderinc[/code] up to date in a material of your own.
func add_material(material: ShaderMaterial) -> void:
	_picture.add_material(material)


## What every team has explored and remembers. Walls and figures are the game's to save.
func save_state() -> PackedByteArray:
	return FoglineSave.write(self) if _catch_up() else PackedByteArray()


## Loads what [method save_state] gave. Put the figures back first: they are known again by their
## paths from this node. A save that is refused changes nothing.
func load_state(bytes: PackedByteArray) -> Error:
	return FoglineSave.read(self, bytes) if _catch_up() else ERR_UNCONFIGURED


func _get_configuration_warnings() -> PackedStringArray:
	var found: PackedStringArray = []
	if not (self is FoglineFog2D or self is FoglineFog3D):
		found.append("Use a FoglineFog2D or a FoglineFog3D.")
	if _all_beside(self).size() > 1:
		found.append("The scene has another fog node, and an actor belongs to only one.")
	if get_parent() is CanvasLayer:
		found.append("Under a CanvasLayer, the fog does not follow the camera.")
	var has_viewer: bool = false
	for node: Node in FoglineScenery.subtree(owner if owner else self):
		has_viewer = has_viewer or (node is FoglineViewer and (node as FoglineViewer).team == team)
	if not has_viewer:
		found.append("No FoglineViewer is in team %d, so all is fog until one is added." % team)
	return found


static func _all_beside(node: Node) -> Array[FoglineFog]:
	var fogs: Array[FoglineFog] = []
	for each: Node in FoglineScenery.subtree(node.owner if node.owner else node):
		if each is FoglineFog:
			fogs.append(each)
	return fogs


# ---- What 2D and 3D each supply


func _make_space() -> FoglineSpace:
	return FoglineSpace.new(false, 1.0)


func _read_source(_node: Node) -> void:
	pass


func _fixed_area() -> Rect2:
	return Rect2()


func _world_options() -> Dictionary:
	return {ambient = ambient_light}


func _draw_debug(_lines: Array) -> void:
	pass


# ---- Reading the scene


func _read_viewport() -> void:
	if world:
		refresh(get_viewport())


func _on_node_added(node: Node) -> void:
	if node is FoglinePart or FoglineScenery.is_source(node):
		if node.get_viewport() == get_viewport():
			_unread[node] = true
			if node is FoglineActor and not _is_settling:
				_is_settling = true
				_settle.call_deferred()


func _on_node_removed(node: Node) -> void:
	_unread.erase(node)
	if not _space:
		return
	if node is not FoglinePart:
		_scenery.release(node)
	elif (node as FoglinePart).fog == self:
		_release(node as FoglinePart)


# Returns whether it is running. The scene is read late, when it is whole and its cell size is known.
func _catch_up() -> bool:
	if not world:
		return false
	if not _space:
		_space = _make_space()
		_scenery = FoglineScenery.new(self)
		_cast = FoglineCast.new(self)
		_lamps = FoglineLamps.new(world, _space)
		_territory = FoglineTerritory.new(grid, _space)
		_area_changed()
		_rules_changed()
	if not _unread.is_empty():
		_read_unread()
	return true


# A frame may be drawn before the next tick, and must not show a new foe.
func _settle() -> void:
	_is_settling = false
	if _catch_up():
		_cast.settle()


func _read_unread() -> void:
	# Parts come first, because they say how the shapes beside them count.
	for node: Node in _unread.keys():
		if node is FoglinePart:
			_read(node as FoglinePart)
	for node: Node in _unread:
		if node is not FoglinePart and _space.holds(node):
			_read_source(node)
	_unread.clear()
	_scenery.choose_terrain()
	if not _territory.cells.has_area():
		_territory.start(_scenery.bounds(), _cast)


func _read(part: FoglinePart) -> void:
	if not _space.holds(part.get_parent()) or (part.fog and part.fog != self):
		return
	var is_new: bool = part.fog == null
	part.fog = self
	if part is FoglineLight:
		_lamps.read(part as FoglineLight)
		return
	if part is FoglineActor:
		var actor: FoglineActor = part
		_cast.read(actor)
		_scenery.set_occupant(actor, actor._is_active())
	if is_new or part is FoglineBlocker:
		_scenery.mark(part)
		_reread_shapes(part.get_parent())


func _release(part: FoglinePart) -> void:
	if part is FoglineLight:
		_lamps.release(part as FoglineLight)
		return
	if part is FoglineActor:
		_cast.release(part as FoglineActor)
		_scenery.set_occupant(part, false)
	_scenery.unmark(part)
	_reread_shapes(part.get_parent())


func _reread_shapes(top: Node) -> void:
	for node: Node in FoglineScenery.subtree(top):
		if node is not FoglinePart and node.is_inside_tree():
			_on_node_added(node)


# ---- Following the properties


func _restart() -> void:
	if world:
		_exit_tree()
		_enter_tree()


func _team_changed() -> void:
	update_configuration_warnings()
	_look_changed()
	if _cast:
		_cast.doubt_all()


func _area_changed() -> void:
	if _territory:
		_territory.set_area(_fixed_area())


func _rules_changed() -> void:
	if _space:
		# What the node has no property for stays as the game has set it.
		world.set_options(_world_options().merged(world.get_options()))
		grid.set_updates_per_scan(updates_per_scan)
	_look_changed()


func _look_changed() -> void:
	_picture.set_options({
		team = team,
		softness = softness,
		updates_per_scan = updates_per_scan,
		fade_seconds = fade_seconds,
		colour = [colour.r, colour.g, colour.b],
		unseen_opacity = unseen_opacity,
		explored_opacity = explored_opacity,
		dark_opacity = dark_opacity,
	})


func _debug_lines() -> Array:
	if debug_view == 0:
		return []
	var has_both: bool = is_instance_valid(debug_viewer) and is_instance_valid(debug_target)
	if not has_both or debug_viewer.fog != self or debug_target.fog != self:
		return world.debug_list_lines(debug_view)
	var viewer: Dictionary = world.get_actor(debug_viewer._id).viewer
	return world.debug_list_lines(debug_view, {}, viewer, _cast.eye_of(debug_target))


func _state_at(point: Vector3) -> State:
	return grid.get_point_states(team, [point])[0] as State
