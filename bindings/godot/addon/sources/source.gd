@tool
class_name FoglineSource
extends RefCounted
# A node that blocks sight, and the blockers that stand for it. Each kind of node has a subclass.
#
# A subclass reads its node through _watched and _input, and so whatever it has read is followed.

# It must follow a change that no watched getter shows.
signal changed(source: FoglineSource)

const ALL_LAYERS: int = 0xFFFFFFFF
# The same in 2D and 3D.
const _DISABLE_MODE_REMOVE: int = CollisionObject3D.DISABLE_MODE_REMOVE

var node: Node
# May be null.
var marker: FoglineBlocker
# With a marker, these have every layer.
var collision_mask: int = ALL_LAYERS
var occluder_mask: int = ALL_LAYERS
# The scenery keeps this. Hiding or pausing a node that is in it changes nothing.
var occupancy: Dictionary[Node, int] = {}

var _parent: Node
# These two are null until it is built. The editor's warnings ask only for footprints.
var _world: FoglineWorld
var _watch: FoglineWatch
var _cell_size: float
var _blockers: Dictionary[int, FoglineFootprint] = {}
# Null unless it is a height map. It is among the blockers only while the scenery chooses it.
var _terrain: FoglineFootprint
var _rules: Dictionary
var _is_enabled: bool
var _built_placement: Variant
var _last_placement: Variant
# Each getter's slot in the watch.
var _slots: Dictionary[Callable, int] = {}
# What the footprints were made from.
var _inputs: Dictionary[Callable, Variant] = {}
var _resources: Dictionary[Resource, bool] = {}
var _visibility_changed: Signal
var _is_outdated: bool


func _init(source_node: Node) -> void:
	node = source_node
	_parent = node.get_parent()


# Whether it blocks sight without a marker.
func is_wall() -> bool:
	return true


# Where it is now, in global coordinates.
func footprints() -> Array[FoglineFootprint]:
	return []


func bounds() -> Rect2:
	var all: Rect2 = Rect2()
	for footprint: FoglineFootprint in _blockers.values():
		all = footprint.bounds() if all.size == Vector2.ZERO else all.merge(footprint.bounds())
	return all


func build(world: FoglineWorld, watch: FoglineWatch, cell_size: float) -> void:
	var is_first: bool = _world == null
	clear()
	_world = world
	_watch = watch
	_cell_size = cell_size
	_is_enabled = not marker or marker.enabled
	_rules = {mode = Fogline.MODE_SOLID, active = _is_enabled and _is_on()}
	if marker:
		_rules.mode = marker.mode
		_rules.merge({channels = marker.channels, depth = marker.depth / cell_size})
	var mode: int = _rules.mode
	for footprint: FoglineFootprint in _place():
		if is_first and not footprint.can_be(mode):
			push_warning("%s: %s" % [node.get_path(), marker._misfit()])
			break


func clear() -> void:
	_remove_all()
	for slot: int in _slots.values():
		_watch.remove(slot)
	for resource: Resource in _resources:
		resource.changed.disconnect(_outdate)
	if _visibility_changed:
		_visibility_changed.disconnect(_on_visibility_changed)
	_visibility_changed = Signal()
	_slots.clear()
	_inputs.clear()
	_resources.clear()
	_is_outdated = false
	_world = null
	_watch = null


# Catches up with whatever has changed.
func follow() -> void:
	for getter: Callable in _inputs:
		_is_outdated = _is_outdated or getter.call() != _inputs[getter]
	if _is_outdated:
		build(_world, _watch, _cell_size)
		return
	var is_on: bool = _is_enabled and _is_on()
	if is_on != _rules.active:
		_rules.active = is_on
		for id: int in _blockers:
			_world.set_blocker_active(id, is_on)
	var placement: Variant = node.get(&"global_transform")
	if placement != _last_placement:
		_last_placement = placement
		_move()


func offers_terrain() -> bool:
	return _terrain and _rules.active


func use_terrain(is_used: bool) -> void:
	if _terrain and is_used != (_terrain.id in _blockers):
		(_add if is_used else _remove).call(_terrain)


func _is_on() -> bool:
	return true


# ---- Reading the node


# Calls a getter. From now on, `follow` runs whenever its result has changed.
func _watched(object: Object, method: StringName) -> Variant:
	var getter: Callable = Callable(object, method)
	if _watch and getter not in _slots:
		_slots[getter] = _watch.add(object, method, get_instance_id())
	return getter.call()


# The same for a getter that the footprints depend on.
func _input(object: Object, method: StringName) -> Variant:
	var value: Variant = _watched(object, method)
	_inputs[Callable(object, method)] = value
	if value is Resource:
		var resource: Resource = value
		_depend_on(resource)
	return value


func _depend_on(resource: Resource) -> void:
	if _watch and resource not in _resources:
		_resources[resource] = true
		resource.changed.connect(_outdate)


func _collides(body: Node) -> bool:
	if marker:
		return true
	var layers: int = _watched(body, &"get_collision_layer")
	return layers & collision_mask != 0


func _is_hidden(item: Node) -> bool:
	# Godot does announce this, and watching it would make an update a sixth slower.
	if not _visibility_changed:
		_visibility_changed = Signal(item, &"visibility_changed")
		_visibility_changed.connect(_on_visibility_changed)
	if item.call(&"is_visible_in_tree"):
		return false
	while item:
		var can_hide: bool = item is CanvasItem or item is Node3D or item is CanvasLayer
		if can_hide and not _watched(item, &"is_visible") and item not in occupancy:
			return true
		item = item.get_parent()
	return false


# Whether physics has dropped it, as in a pool. One that is still drawn may only be paused.
func _is_put_away(body: Node) -> bool:
	if not ((body is CollisionObject2D or body is CollisionObject3D) and _is_hidden(body)):
		return false
	var decider: Node = body
	# The root never inherits.
	while _watched(decider, &"get_process_mode") == Node.PROCESS_MODE_INHERIT:
		decider = decider.get_parent()
	if decider.process_mode != Node.PROCESS_MODE_DISABLED or decider in occupancy:
		return false
	return _watched(body, &"get_disable_mode") == _DISABLE_MODE_REMOVE


func _on_visibility_changed() -> void:
	changed.emit(self)


func _outdate() -> void:
	_is_outdated = true
	changed.emit(self)


# ---- Keeping the blockers


func _place() -> Array[FoglineFootprint]:
	_remove_all()
	_built_placement = _watched(node, &"get_global_transform")
	_last_placement = _built_placement
	var made: Array[FoglineFootprint] = footprints()
	for footprint: FoglineFootprint in made:
		if footprint.kind == Fogline.BLOCKER_TERRAIN:
			_terrain = footprint
		else:
			_add(footprint)
	return made


func _add(footprint: FoglineFootprint) -> void:
	footprint.add_to(_world, _to_units(_slide()), _rules)
	if footprint.id != 0:
		_blockers[footprint.id] = footprint
	elif footprint == _terrain:
		# It has been refused, and would be again in every update.
		_terrain = null


func _remove(footprint: FoglineFootprint) -> void:
	if _blockers.erase(footprint.id):
		_world.remove_blocker(footprint.id)


func _remove_all() -> void:
	for id: int in _blockers:
		_world.remove_blocker(id)
	_blockers.clear()
	_terrain = null


# A slide along the ground keeps the blockers. Any other move makes new ones.
func _move() -> void:
	var slide: Vector2 = _slide()
	if not slide.is_finite():
		_place()
		return
	var mode: int = _rules.mode
	for footprint: FoglineFootprint in _blockers.values():
		footprint.move(_world, _to_units(slide), mode)


func _slide() -> Vector2:
	if node is Node2D:
		var before: Transform2D = _built_placement
		var now: Transform2D = _last_placement
		return now.origin - before.origin if now.x == before.x and now.y == before.y else Vector2.INF
	var from: Transform3D = _built_placement
	var to: Transform3D = _last_placement
	var shift: Vector3 = to.origin - from.origin
	return Vector2(shift.x, shift.z) if to.basis == from.basis and shift.y == 0.0 else Vector2.INF


func _to_units(slide: Vector2) -> Transform2D:
	return Transform2D(0.0, slide).scaled(Vector2.ONE / _cell_size)
