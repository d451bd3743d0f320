@tool
@icon("../icons/minimap.svg")
class_name FoglineMinimap
extends Control
## Shows a fog node's map, with a dot for each actor that its team sees and a ring for each that it
## remembers or has a blip of.

const _SHADER: Shader = preload("../shaders/minimap.gdshader")

## The fog node to show.
@export var fog: FoglineFog:
	set(value):
		fog = value
		update_configuration_warnings()
		if fog:
			fog.add_material(_material)
## The ground to show, in pixels or metres. Left empty, it is [method FoglineFog.get_area].
@export var area: Rect2 = Rect2()
## A picture of that ground. Without one the map is plain.
@export var texture: Texture2D
## The colour of the ground, or the tint of [member texture].
@export var ground_colour: Color = Color("8fa3b0")
## The colour of the team and its allies.
@export var ally_colour: Color = Color("4fd6ff")
## The colour of foes.
@export var foe_colour: Color = Color("ff5c4d")
## The radius of an actor's dot.
@export_range(0, 16, 0.5, "suffix:px") var dot_radius: float = 3.0

var _material: ShaderMaterial = ShaderMaterial.new()
var _ground: Node2D = Node2D.new()
var _blank: Texture2D = CanvasTexture.new()


func _init() -> void:
	_material.shader = _SHADER
	_ground.material = _material
	_ground.show_behind_parent = true
	_ground.draw.connect(_draw_ground)
	add_child(_ground, false, INTERNAL_MODE_FRONT)


func _process(_delta: float) -> void:
	if is_visible_in_tree() and not Engine.is_editor_hint():
		queue_redraw()
		_ground.queue_redraw()


func _draw() -> void:
	var shown: Rect2 = _shown_area()
	if not (shown.has_area() and fog._catch_up()):
		return
	var allies: int = fog.world.allies(fog.team)
	for actor: FoglineActor in fog._cast.actors.values():
		if actor._is_active() and allies >> actor.team & 1 != 0:
			_draw_dot(shown, fog._space.position_of(actor.get_parent(), 0.0), ally_colour, true)
	for contact: Dictionary in fog.awareness.list_contacts(fog.team):
		var position_seen: Vector3 = contact.position
		var is_in_sight: bool = contact.revealed
		_draw_dot(shown, position_seen, foe_colour, is_in_sight)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if fog else ["Set Fog to the scene's fog node."]


func _shown_area() -> Rect2:
	if not is_instance_valid(fog):
		return Rect2()
	return area if area.has_area() else fog.get_area()


# The largest rectangle of the area's shape that fits.
func _frame_of(shown: Rect2) -> Rect2:
	var fitted: Vector2 = shown.size * minf(size.x / shown.size.x, size.y / shown.size.y)
	return Rect2((size - fitted) / 2.0, fitted)


func _draw_dot(shown: Rect2, point: Vector3, colour: Color, filled: bool) -> void:
	var place: Vector2 = fog._space.ground_of(point)
	if shown.has_point(place):
		var frame: Rect2 = _frame_of(shown)
		var centre: Vector2 = frame.position + (place - shown.position) / shown.size * frame.size
		draw_circle(centre, dot_radius, colour, filled, -1.0 if filled else 1.0, true)


func _draw_ground() -> void:
	var shown: Rect2 = _shown_area()
	if shown.has_area():
		var first: Vector2 = shown.position
		var ground: Vector4 = Vector4(first.x, first.y, shown.size.x, shown.size.y)
		_material.set_shader_parameter(&"ground", ground)
		var picture: Texture2D = texture if texture else _blank
		_ground.draw_texture_rect(picture, _frame_of(shown), false, ground_colour)
