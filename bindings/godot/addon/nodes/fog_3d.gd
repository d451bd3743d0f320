@tool
class_name FoglineFog3D
extends FoglineFog
## Fog of war and line of sight for a 3D scene.
##
## Add it anywhere, and a [FoglineViewer] under the player. Sight is blocked by [GridMap] nodes, CSG
## shapes that have collision, and the shapes of each [StaticBody3D], height maps included.

const _SHADER: Shader = preload("../shaders/fog_3d.gdshader")
const _EVERYWHERE: AABB = AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)

## The side of a cell of the explored map. Changing this in a running game starts the fog afresh,
## with a new [member FoglineFog.world].
@export_range(0.1, 8, 0.05, "or_greater", "suffix:m") var cell_size: float = 1.0:
	set(value):
		if value != cell_size:
			cell_size = value
			_restart()
## The ground that has fog, in X and Z. Left empty, it covers the level and grows as viewers roam.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var area: Rect2 = Rect2():
	set(value):
		area = value
		_area_changed()
## Static bodies, grid maps and CSG shapes on these physics layers block sight.
@export_flags_3d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		_read_viewport()
## The fog clears from a place when a point this far above its floor is seen.
@export_range(0, 5, 0.01, "or_greater", "suffix:m") var target_height: float = 1.18:
	set(value):
		target_height = value
		_rules_changed()
## Whether the sky is as foggy as ground that has never been seen.
@export var covers_sky: bool = true:
	set(value):
		covers_sky = value
		_look_changed()
## The cameras that show these layers draw the fog.
@export_flags_3d_render var layers: int = 1:
	set(value):
		layers = value
		_look_changed()

var _veil: MeshInstance3D = MeshInstance3D.new()
var _sketch: ImmediateMesh = ImmediateMesh.new()


func _init() -> void:
	super()
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = _SHADER
	material.render_priority = Material.RENDER_PRIORITY_MAX - 1
	_picture.screen_material = material
	_add_drawing(_veil, QuadMesh.new(), material)
	var ink: StandardMaterial3D = StandardMaterial3D.new()
	ink.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	ink.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	ink.vertex_color_use_as_albedo = true
	ink.vertex_color_is_srgb = true
	ink.no_depth_test = true
	ink.render_priority = Material.RENDER_PRIORITY_MAX
	_add_drawing(MeshInstance3D.new(), _sketch, ink)
	_look_changed()


## What the team knows of the cell at a global position.
func get_state_at(point: Vector3) -> State:
	return _state_at(point / cell_size) if _catch_up() else State.UNSEEN


## Whether no blocker stops the line from an eye at [param from]. Range and light play no part.
func is_line_clear(from: Vector3, to: Vector3) -> bool:
	return _catch_up() and world.sight_clear(from / cell_size, to / cell_size)


## The light at a global position, from 0 to 1.
func get_light_at(point: Vector3) -> float:
	return world.sight_light_at([point / cell_size])[0] if _catch_up() else 0.0


func _add_drawing(instance: MeshInstance3D, mesh: Mesh, material: Material) -> void:
	instance.mesh = mesh
	instance.material_override = material
	instance.custom_aabb = _EVERYWHERE
	instance.ignore_occlusion_culling = true
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(instance, false, INTERNAL_MODE_BACK)


func _make_space() -> FoglineSpace:
	return FoglineSpace.new(false, cell_size)


func _read_source(node: Node) -> void:
	_scenery.read(node, collision_mask, 0)


func _fixed_area() -> Rect2:
	return area


func _world_options() -> Dictionary:
	return super().merged({target_height = target_height / cell_size})


func _look_changed() -> void:
	super()
	_veil.visible = draws_fog and not Engine.is_editor_hint()
	_veil.layers = layers
	_picture.screen_material.set_shader_parameter(&"covers_sky", covers_sky)


func _draw_debug(lines: Array) -> void:
	if _sketch.get_surface_count() > 0:
		_sketch.clear_surfaces()
	if lines.is_empty():
		return
	_sketch.surface_begin(Mesh.PRIMITIVE_LINES)
	for line: Dictionary in lines:
		var rgb: int = line.colour
		_sketch.surface_set_color(Color.hex(rgb << 8 | 255))
		for end: Vector3 in [line.from, line.to]:
			_sketch.surface_add_vertex(end * cell_size)
	_sketch.surface_end()
