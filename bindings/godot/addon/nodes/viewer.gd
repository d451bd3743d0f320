@tool
@icon("../icons/viewer.svg")
class_name FoglineViewer
extends FoglineActor
## An actor that also clears the fog for its team. Put one under the player.
##
## It rests while the game has both hidden its parent and disabled the parent's
## [member Node.process_mode], as behind a menu.


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED or what == NOTIFICATION_ENABLED:
		_changed()


func _default_team() -> int:
	return 0


func _is_active() -> bool:
	var is_hidden_by_game: bool = not (get_parent().get(&"visible") or _has_hidden_parent)
	return enabled and not (is_hidden_by_game and _is_parent_disabled())


func _is_parent_disabled() -> bool:
	return get_parent().process_mode == PROCESS_MODE_DISABLED


func _on_parent_switched() -> void:
	super()
	if _is_parent_disabled():
		_changed()
