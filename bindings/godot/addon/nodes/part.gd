@tool
@icon("../icons/fog.svg")
class_name FoglinePart
extends Node
## The base of the nodes that tell a fog node about their parent.
##
## Their lengths are in pixels under a [Node2D], and in metres under a [Node3D].

## The fog node that has taken this one up, or null. That happens at its next update or query.
var fog: FoglineFog

@warning_ignore("unused_private_class_variable")  # FoglineCast and FoglineLamps set it
var _id: int = 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED and Engine.is_editor_hint():
		notify_property_list_changed()


func _validate_property(property: Dictionary) -> void:
	var hint: String = property.hint_string
	if _is_flat() and hint.ends_with("suffix:m"):
		property.hint_string = "0,1000,1,or_greater,suffix:px"
		var property_name: String = property.name
		if property_name.ends_with("height"):
			property.usage = PROPERTY_USAGE_NO_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	if not _has_figure():
		return ["This node speaks for its parent, which must be a Node2D or a Node3D."]
	return _mistakes()


func _mistakes() -> PackedStringArray:
	return []


func _has_figure() -> bool:
	return get_parent() is Node2D or get_parent() is Node3D


func _is_flat() -> bool:
	return get_parent() is Node2D


# A length whose default depends on the parent is declared as NAN. Godot saves every value but the
# declared one, so whatever the inspector showed is kept.
func _length_or(length: float, pixels: float, metres: float) -> float:
	if not is_nan(length):
		return length
	return pixels if _is_flat() else metres


func _catch_up() -> void:
	if fog:
		fog._catch_up()
	elif is_inside_tree():
		get_tree().call_group(FoglineFog.GROUP, &"_catch_up")


func _changed() -> void:
	update_configuration_warnings()
	if fog:
		fog.refresh(self)
