@tool
class_name FoglineFog2D
extends FoglineFog
## Fog of war and line of sight for a 2D scene.
##
## Add it anywhere, and a [FoglineViewer] under the player. Sight is blocked by [TileMapLayer] and
## [LightOccluder2D] nodes, and by the shapes of each [StaticBody2D].

const _SHADER: Shader = preload("../shaders/fog_2d.gdshader")
const _EVERYWHERE: Rect2 = Rect2(-1e7, -1e7, 2e7, 2e7)

## The side of a cell of the explored map. 0 takes the first tile set's, or else 32. Changing this
## in a running game starts the fog afresh, with a new [member FoglineFog.world].
@export_range(0, 256, 1, "or_greater", "suffix:px") var cell_size: float = 0.0:
	set(value):
		if value != cell_size:
			cell_size = value
			_restart()
## The ground that has fog. Left empty, it covers the level and grows as viewers roam.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var area: Rect2 = Rect2():
	set(value):
		area = value
		_area_changed()
## Static bodies and tiles on these physics layers block sight.
@export_flags_2d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		_read_viewport()
## Occluders with these light masks block sight.
@export_flags_2d_render var occluder_mask: int = 1:
	set(value):
		occluder_mask = value
		_read_viewport()
## The fog covers canvas items up to this Z index.
@export_range(-4096, 4096) var z_index: int = 1000:
	set(value):
		z_index = value
		_look_changed()

var _veil: Node2D = Node2D.new()
var _sketch: Node2D = Node2D.new()
var _lines: Array = []


func _init() -> void:
	super()
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = _SHADER
	_picture.screen_material = material
	_veil.material = material
	_veil.draw.connect(func() -> void: _veil.draw_rect(_EVERYWHERE, Color.WHITE))
	var unshaded: CanvasItemMaterial = CanvasItemMaterial.new()
	unshaded.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	_sketch.material = unshaded
	_sketch.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	_sketch.draw.connect(_on_sketch_draw)
	add_child(_veil, false, INTERNAL_MODE_BACK)
	add_child(_sketch, false, INTERNAL_MODE_BACK)
	_look_changed()


## What the team knows of the cell at a global position.
func get_state_at(point: Vector2) -> State:
	return _state_at(_space.eye_at(point)) if _catch_up() else State.UNSEEN


## Whether no blocker stops the line from an eye at [param from]. Range and light play no part.
func is_line_clear(from: Vector2, to: Vector2) -> bool:
	return _catch_up() and world.sight_clear(_space.eye_at(from), _space.eye_at(to))


## The light at a global position, from 0 to 1.
func get_light_at(point: Vector2) -> float:
	return world.sight_light_at([_space.eye_at(point)])[0] if _catch_up() else 0.0


func _make_space() -> FoglineSpace:
	if cell_size > 0.0:
		return FoglineSpace.new(true, cell_size)
	for node: Node in _unread:
		var layer: TileMapLayer = node as TileMapLayer
		if layer and layer.tile_set:
			var tile: Vector2 = (Vector2(layer.tile_set.tile_size) * layer.global_scale).abs()
			return FoglineSpace.new(true, maxf(minf(tile.x, tile.y), 1.0))
	return FoglineSpace.new(true, 32.0)


func _read_source(node: Node) -> void:
	_scenery.read(node, collision_mask, occluder_mask)


func _fixed_area() -> Rect2:
	return area


func _look_changed() -> void:
	super()
	_veil.visible = draws_fog and not Engine.is_editor_hint()
	_veil.z_index = z_index


func _draw_debug(lines: Array) -> void:
	if not (lines.is_empty() and _lines.is_empty()):
		_lines = lines
		_sketch.queue_redraw()


func _on_sketch_draw() -> void:
	if not _space:
		return
	for line: Dictionary in _lines:
		var from: Vector3 = line.from
		var to: Vector3 = line.to
		var rgb: int = line.colour
		_sketch.draw_line(_space.ground_of(from), _space.ground_of(to), Color.hex(rgb << 8 | 255))
