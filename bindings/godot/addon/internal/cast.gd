class_name FoglineCast
extends RefCounted
# A fog's actors: moves them all in one call, and turns events into signals and hiding.

const _OWN_SIGNALS: Dictionary[int, StringName] = {
	Fogline.EVENT_SPOTTED: &"saw",
	Fogline.EVENT_SUSPICIOUS: &"suspicious",
	Fogline.EVENT_NOTICED: &"noticed",
	Fogline.EVENT_LOST_TRACK: &"lost_track",
	Fogline.EVENT_CALMED: &"calmed",
}

var actors: Dictionary[int, FoglineActor] = {}

var _fog: FoglineFog
var _world: FoglineWorld
var _awareness: FoglineAwareness
var _space: FoglineSpace
var _polygon: FoglinePolygon
var _viewer_count: int = 0
# These six are in step.
var _ids: PackedInt64Array = []
var _figures: Array[Node] = []
var _lifts: PackedVector3Array = []
var _positions: PackedVector3Array = []
var _facings: PackedVector2Array = []
# How far each one clears the fog, along each axis. Minus infinity if it is no viewer.
var _reaches: PackedVector3Array = []
# Those that may have to be shown or hidden, though no event says so.
var _in_doubt: Dictionary[int, bool] = {}


func _init(fog: FoglineFog) -> void:
	_fog = fog
	_world = fog.world
	_awareness = fog.awareness
	_space = fog._space


func read(actor: FoglineActor) -> void:
	if actor._id == 0 and not _add(actor):
		return
	# What the node has no property for stays as the game has set it.
	var held: Dictionary = _world.get_actor(actor._id)
	var viewer: Dictionary = held.viewer
	var options: Dictionary = held.options
	var traits: Dictionary = _awareness.get_traits(actor._id)
	viewer.merge(_viewer_of(actor), true)
	options.merge(_options_of(actor), true)
	traits.any_part = actor.body_radius > 0.0
	# The move comes first, or a new position would count as a teleport.
	var position: Vector3 = viewer.position
	_world.move_actor(actor._id, position)
	_world.set_actor(actor._id, viewer, options)
	_world.set_senses(actor._id, _senses_of(actor))
	_awareness.set_traits(actor._id, traits)
	var index: int = _ids.find(actor._id)
	var reach: float = maxf(actor.sight_range, 0.0) / _space.cell_size
	_lifts[index] = Vector3.UP * actor.feet_height
	_positions[index] = position
	_reaches[index] = Vector3.ONE * (reach if actor is FoglineViewer else -INF)
	_in_doubt[actor._id] = true


func release(actor: FoglineActor) -> void:
	var index: int = _ids.find(actor._id)
	if index >= 0:
		_world.remove_actor(actor._id)
		actors.erase(actor._id)
		_viewer_count -= int(actor is FoglineViewer)
		_ids.remove_at(index)
		_figures.remove_at(index)
		_lifts.remove_at(index)
		_positions.remove_at(index)
		_facings.remove_at(index)
		_reaches.remove_at(index)
	actor._id = 0
	actor.fog = null


func release_all() -> void:
	for actor: FoglineActor in actors.values():
		release(actor)
		# A pool may outlive its fog.
		if actor.enabled:
			actor._unhide()


func doubt_all() -> void:
	for id: int in _ids:
		_in_doubt[id] = true


func actors_of(ids: PackedInt64Array) -> Array[FoglineActor]:
	var found: Array[FoglineActor] = []
	for id: int in ids:
		if id in actors:
			found.append(actors[id])
	return found


func eye_of(actor: FoglineActor) -> Vector3:
	var viewer: Dictionary = _world.get_actor(actor._id).viewer
	return viewer.position + Vector3.UP * viewer.eye_height


func outline_of(actor: FoglineActor) -> PackedVector2Array:
	if not _polygon:
		_polygon = FoglinePolygon.create(_world)
	var viewer: Dictionary = _world.get_actor(actor._id).viewer
	return Transform2D.IDENTITY.scaled(Vector2.ONE * _space.cell_size) * _polygon.trace(viewer)


# The cells that hold all that the viewers could see. Empty if there is no viewer.
func reach_of_viewers() -> Rect2i:
	if _viewer_count == 0:
		return Rect2i()
	var low: Vector3 = Vector3.INF
	var high: Vector3 = -Vector3.INF
	for index: int in _ids.size():
		low = low.min(_positions[index] - _reaches[index])
		high = high.max(_positions[index] + _reaches[index])
	return _space.cells_of(Rect2(_space.ground_of(low), _space.ground_of(high - low))).grow(1)


func longest_reach() -> float:
	var longest: float = 0.0
	for reach: Vector3 in _reaches:
		longest = maxf(longest, reach.x)
	return longest


# The loops spell out FoglineSpace's conversions, because a call for each actor doubles their cost.
func follow() -> void:
	var cell_size: float = _space.cell_size
	var index: int = 0
	if _space.is_flat:
		for figure: Node2D in _figures:
			var placement: Transform2D = figure.get_global_transform()
			var place: Vector2 = placement.origin
			_positions[index] = Vector3(place.x, 0.0, place.y) / cell_size
			_facings[index] = placement.x
			index += 1
	else:
		for figure: Node3D in _figures:
			var placement: Transform3D = figure.get_global_transform()
			var back: Vector3 = placement.basis.z
			_positions[index] = (placement.origin + _lifts[index]) / cell_size
			_facings[index] = Vector2(-back.x, -back.z)
			index += 1
	_world.move_actors(_ids, _positions, _facings)


# A handler may free any node, so each actor is looked up again just before it is used.
func tell_news() -> void:
	var events: Array = _awareness.read_events()
	var team: int = _fog.team
	var allies: int = _world.allies(team)
	for event: Dictionary in events:
		var kind: int = event.kind
		if event.observer_team == team and kind <= Fogline.EVENT_LOST:
			var actor: FoglineActor = actors.get(event.actor)
			if actor:
				actor._show(kind == Fogline.EVENT_SPOTTED or allies >> actor.team & 1 != 0)
	if not _in_doubt.is_empty():
		var ids: Array[int] = _in_doubt.keys()
		_in_doubt.clear()
		_show_and_hide(ids)
	for event: Dictionary in events:
		_tell(event)


# They stay in doubt, because no event would tell of a change between now and the next update.
func settle() -> void:
	_show_and_hide(_in_doubt.keys())


func _show_and_hide(ids: Array[int]) -> void:
	var team: int = _fog.team
	var allies: int = _world.allies(team)
	for id: int in ids:
		var actor: FoglineActor = actors.get(id)
		if actor:
			var is_ally: bool = allies >> actor.team & 1 != 0
			var is_shown: bool = is_ally or _awareness.get_contact(team, id).revealed
			actor._show(is_shown)


func _add(actor: FoglineActor) -> bool:
	actor._id = _world.add_actor(_viewer_of(actor), _options_of(actor))
	if actor._id == 0:
		push_error("Fogline leaves out %s, for the reason above." % actor.get_path())
		return false
	actors[actor._id] = actor
	_ids.append(actor._id)
	_figures.append(actor.get_parent())
	_lifts.append(Vector3.ZERO)
	_positions.append(Vector3.ZERO)
	_facings.append(Vector2.ZERO)
	_reaches.append(Vector3.ZERO)
	if actor is FoglineViewer:
		_viewer_count += 1
		_fog.grid.set_explorer(actor._id)
	return true


func _viewer_of(actor: FoglineActor) -> Dictionary:
	var cell: float = _space.cell_size
	return {
		position = _space.position_of(actor.get_parent(), actor.feet_height),
		facing = _space.facing_of(actor.get_parent()),
		eye_height = FoglineSpace.FLAT_EYE_HEIGHT if _space.is_flat else actor.eye_height / cell,
		range = actor.sight_range / cell,
		cone_degrees = actor.cone_degrees,
		near_radius = actor.near_radius / cell,
		channels = actor.channels,
		min_light = actor.min_light,
		dark_range = actor.dark_range / cell,
	}


func _senses_of(actor: FoglineActor) -> Array[Dictionary]:
	var senses: Array[Dictionary] = []
	for sense: FoglineSense in actor.senses:
		if sense:
			var reach: float = sense.sense_range if sense.sense_range > 0.0 else actor.sight_range
			senses.append({
				kind = sense.kind,
				range = reach / _space.cell_size,
				cone_degrees = sense.cone_degrees,
				channels = sense.channels,
				min_light = actor.min_light,
				dark_range = actor.dark_range / _space.cell_size,
				blip = sense.blip,
				notice_seconds = sense.notice_seconds,
			})
	return senses


func _options_of(actor: FoglineActor) -> Dictionary:
	var cell: float = _space.cell_size
	var kinds: Array[float] = [actor.visibility]
	for index: int in Fogline.SENSE_KINDS - 1:
		kinds.append(actor.signatures[index] if index < actor.signatures.size() else 1.0)
	return {
		team = actor.team,
		active = actor._is_active(),
		radius = actor.body_radius / cell,
		height = actor.body_height / (1.0 if _space.is_flat else cell),
		lose_range = actor.lose_range / cell,
		notice_seconds = actor.notice_seconds,
		calm_seconds = actor.calm_seconds,
		keeps_to_itself = actor.keeps_to_itself,
		signature = {kinds = kinds},
	}


func _tell(event: Dictionary) -> void:
	var id: int = event.actor
	var kind: int = event.kind
	var by_team: int = event.observer_team
	if id != 0 and id not in actors:
		return
	match kind:
		Fogline.EVENT_SPOTTED:
			_fog.spotted.emit(actors[id], by_team)
			if id in actors:
				actors[id].spotted.emit(by_team)
		Fogline.EVENT_LOST:
			_fog.lost.emit(actors[id], by_team, event.reason)
			if id in actors:
				actors[id].lost.emit(by_team, event.reason)
		Fogline.EVENT_FORGOTTEN:
			_fog.forgotten.emit(actors[id], by_team)
	var viewer: FoglineActor = actors.get(event.viewer)
	if viewer and (id == 0 or id in actors) and kind in _OWN_SIGNALS:
		viewer.emit_signal(_OWN_SIGNALS[kind], actors.get(id))
