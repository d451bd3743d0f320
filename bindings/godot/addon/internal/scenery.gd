@tool
class_name FoglineScenery
extends RefCounted
# A fog's blockers, and the nodes that they come from.
#
# Godot has no signal for a shape that is moved or disabled, so every source is checked in every
# update. The watch does that in C, and a script runs only for those that have changed.

const _TileLayer: GDScript = preload("../sources/tile_layer.gd")
const _Shape2D: GDScript = preload("../sources/shape_2d.gd")
const _GridMap: GDScript = preload("../sources/grid_map.gd")
const _Shape3D: GDScript = preload("../sources/shape_3d.gd")

var _world: FoglineWorld
var _space: FoglineSpace
var _sources: Dictionary[Node, FoglineSource] = {}
var _with_cells: Array[FoglineCells] = []
# The height maps that are on, in the order that they came on.
var _with_terrain: Dictionary[FoglineSource, bool] = {}
var _had_rival_terrains: bool = false
var _watch: FoglineWatch = FoglineWatch.create()
var _changed: Dictionary[FoglineSource, bool] = {}
# For each node, its FoglineBlocker and FoglineActor children.
var _parts: Dictionary[Node, Array] = {}
# The fog and the active actors.
var _occupants: Dictionary[Node, bool] = {}
# How many of them each node holds. Hiding or pausing such a node opens no wall, or viewers would
# explore through a level behind a menu.
var _occupancy: Dictionary[Node, int] = {}


func _init(fog: FoglineFog) -> void:
	_world = fog.world
	_space = fog._space
	set_occupant(fog, true)


static func subtree(top: Node) -> Array[Node]:
	var nodes: Array[Node] = [top]
	var index: int = 0
	while index < nodes.size():
		nodes.append_array(nodes[index].get_children(true))
		index += 1
	return nodes


static func is_source(node: Node) -> bool:
	return _script_for(node) != null


static func source_for(node: Node) -> FoglineSource:
	var script: GDScript = _script_for(node)
	return script.new(node) if script else null


func mark(part: FoglinePart) -> void:
	var parts: Array = _parts.get_or_add(part.get_parent(), [])
	if part not in parts:
		parts.append(part)


func unmark(part: FoglinePart) -> void:
	part.fog = null
	var parts: Array = _parts.get(part.get_parent(), [])
	parts.erase(part)
	if parts.is_empty():
		_parts.erase(part.get_parent())


func set_occupant(occupant: Node, is_present: bool) -> void:
	if is_present == (occupant in _occupants):
		return
	if not _occupants.erase(occupant):
		_occupants[occupant] = true
	var holder: Node = occupant.get_parent()
	while holder:
		var count: int = _occupancy.get(holder, 0) + (1 if is_present else -1)
		_occupancy[holder] = count
		if count == 0:
			_occupancy.erase(holder)
		var has_turned: bool = count == int(is_present)
		if has_turned and _is_hidden_or_disabled(holder):
			for below: Node in subtree(holder):
				if below in _sources:
					_on_source_changed(_sources[below])
		holder = holder.get_parent()


func read(node: Node, collision_mask: int, occluder_mask: int) -> void:
	var part: FoglinePart = _part_above(node)
	var source: FoglineSource = _sources[node] if node in _sources else source_for(node)
	source.marker = part as FoglineBlocker
	source.collision_mask = FoglineSource.ALL_LAYERS if part else collision_mask
	source.occluder_mask = FoglineSource.ALL_LAYERS if part else occluder_mask
	if part is FoglineActor or not (part or source.is_wall()):
		release(node)
		return
	if node not in _sources:
		_sources[node] = source
		source.occupancy = _occupancy
		source.changed.connect(_on_source_changed)
		if source is FoglineCells:
			_with_cells.append(source)
	source.build(_world, _watch, _space.cell_size)
	_note_terrain(source)


func release(node: Node) -> void:
	var source: FoglineSource = _sources.get(node)
	if source:
		source.clear()
		_sources.erase(node)
		_changed.erase(source)
		_with_terrain.erase(source)
		if source is FoglineCells:
			_with_cells.erase(source)


func release_all() -> void:
	for source: FoglineSource in _sources.values():
		source.clear()
	for parts: Array in _parts.values():
		for part: FoglinePart in parts:
			part.fog = null


func follow(compares_cells: bool) -> void:
	for key: int in _watch.poll():
		_on_source_changed(instance_from_id(key) as FoglineSource)
	for source: FoglineSource in _changed:
		source.follow()
		_note_terrain(source)
	_changed.clear()
	choose_terrain()
	_warn_of_rival_terrains()
	# These come last, because a cell is read with its node's present placement and resources.
	for source: FoglineCells in _with_cells.duplicate():
		source.follow_cells(compares_cells)


# A world holds one terrain. It is the last to come on, so that a level may replace another.
func choose_terrain() -> void:
	var left: int = _with_terrain.size()
	for source: FoglineSource in _with_terrain:
		left -= 1
		source.use_terrain(left == 0)


func bounds() -> Rect2:
	var all: Rect2 = Rect2()
	for source: FoglineSource in _sources.values():
		var own: Rect2 = source.bounds()
		if own.size != Vector2.ZERO:
			all = own if all.size == Vector2.ZERO else all.merge(own)
	return all


static func _script_for(node: Node) -> GDScript:
	if node is CollisionShape2D or node is CollisionPolygon2D or node is LightOccluder2D:
		return _Shape2D
	if node is CollisionShape3D or node is CollisionPolygon3D or node is CSGShape3D:
		return _Shape3D
	if node is TileMapLayer:
		return _TileLayer
	return _GridMap if node is GridMap else null


static func _is_hidden_or_disabled(node: Node) -> bool:
	return node.get(&"visible") == false or node.process_mode == Node.PROCESS_MODE_DISABLED


static func _is_staying(source: FoglineSource) -> bool:
	var node: Node = source.node
	while node and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node == null


func _warn_of_rival_terrains() -> void:
	var rivals: Array[FoglineSource] = _with_terrain.keys().filter(_is_staying)
	if rivals.size() > 1 and not _had_rival_terrains:
		push_warning("Fogline follows one height map at a time: %s." % rivals[-1].node.get_path())
	_had_rival_terrains = rivals.size() > 1


func _note_terrain(source: FoglineSource) -> void:
	if source.offers_terrain():
		_with_terrain[source] = true
	else:
		source.use_terrain(false)
		_with_terrain.erase(source)


func _on_source_changed(source: FoglineSource) -> void:
	_changed[source] = true


# The nearest blocker or actor node that speaks for this one.
func _part_above(node: Node) -> FoglinePart:
	while node:
		var found: FoglinePart = null
		for part: FoglinePart in _parts.get(node, []):
			# An actor beside the fog node is the whole level's, and so is not its body.
			if part is FoglineBlocker or not (found or node.is_ancestor_of(part.fog)):
				found = part
		if found:
			return found
		node = node.get_parent()
	return null
