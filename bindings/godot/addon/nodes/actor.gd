@tool
@icon("../icons/actor.svg")
class_name FoglineActor
extends FoglinePart
## Makes its parent a figure that sees and is seen, such as a guard.
##
## The parent is hidden while the fog's team does not see it. It faces along its +X in 2D and its -Z
## in 3D, and its own shapes block nothing. To clear the fog too, use a [FoglineViewer].

@warning_ignore_start("unused_signal")  # FoglineCast emits them
## [param by_team] has caught sight of it.
signal spotted(by_team: int)
## [param by_team] has lost sight of it. [param reason] is such as [code]Fogline.REASON_CONE[/code].
signal lost(by_team: int, reason: int)
## [member is_shown] has changed.
signal shown_changed(shown: bool)
## Its team has spotted [param target], and it is the nearest that sees it.
signal saw(target: FoglineActor)
## Its meter for [param target] has left 0. This and the next three need a time to notice, of its
## own or of a sense. [param target] is null for one that only a blip sense has perceived.
signal suspicious(target: FoglineActor)
## Its meter for [param target] has filled.
signal noticed(target: FoglineActor)
## It no longer perceives a [param target] that it had noticed.
signal lost_track(target: FoglineActor)
## Its meter for [param target] has emptied.
signal calmed(target: FoglineActor)

## Its team. An actor starts in team 1, and a viewer in team 0.
@export_range(0, 31) var team: int = -1:
	get:
		return team if team >= 0 else _default_team()
	set(value):
		team = value
		_changed()
## While this is off it sees nothing, and no foe sees it. So a foe's parent is hidden.
@export var enabled: bool = true:
	set(value):
		enabled = value
		if enabled and not fog:
			_unhide()
		_changed()

@export_group("Seeing")
## How far it sees. It starts at 320 pixels or 14 metres.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var sight_range: float = NAN:
	get:
		return _length_or(sight_range, 320.0, 14.0)
	set(value):
		sight_range = value
		_changed()
## The full angle of its sight.
@export_range(0, 360, 1, "degrees") var cone_degrees: float = 360.0:
	set(value):
		cone_degrees = value
		_changed()
## Up to this distance it also sees outside its cone.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var near_radius: float = 0.0:
	set(value):
		near_radius = value
		_changed()
## It keeps sight of a foe out to this distance, if that is past its range.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var lose_range: float = 0.0:
	set(value):
		lose_range = value
		_changed()
## It sees only what is in more light than this, or within [member dark_range].
@export_range(0, 1, 0.01) var min_light: float = 0.0:
	set(value):
		min_light = value
		_changed()
## How far it sees without light.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var dark_range: float = 0.0:
	set(value):
		dark_range = value
		_changed()
## How long it takes to notice a foe in full light.
@export_range(0, 10, 0.05, "or_greater", "suffix:s") var notice_seconds: float = 0.0:
	set(value):
		notice_seconds = value
		_changed()
## How long a full meter takes to empty.
@export_range(0, 10, 0.05, "or_greater", "suffix:s") var calm_seconds: float = 5.0:
	set(value):
		calm_seconds = value
		_changed()
## Only blockers that share one of these stop its sight.
@export_flags("1", "2", "3", "4", "5", "6", "7", "8") var channels: int = 255:
	set(value):
		channels = value
		_changed()
## How far its eye is above its feet.
@export_range(-5, 5, 0.01, "or_less", "or_greater", "suffix:m") var eye_height: float = 1.18:
	set(value):
		eye_height = value
		_changed()
## How far its feet are above the parent's origin. For a centred capsule this is negative.
@export_range(-5, 5, 0.01, "or_less", "or_greater", "suffix:m") var feet_height: float = 0.0:
	set(value):
		feet_height = value
		_changed()
## Whether what it perceives stays its own, and does not reach its team.
@export var keeps_to_itself: bool = false:
	set(value):
		keeps_to_itself = value
		_changed()
## Up to seven more senses, such as hearing or radar. Assign the whole array to change it.
@export var senses: Array[FoglineSense] = []:
	set(value):
		for sense: FoglineSense in senses:
			if sense and sense.changed.is_connected(_changed):
				sense.changed.disconnect(_changed)
		senses = value
		for sense: FoglineSense in senses:
			if sense and not sense.changed.is_connected(_changed):
				sense.changed.connect(_changed)
		_changed()

@export_group("Being seen")
## Whether the parent's [code]visible[/code] follows [member is_shown]. While it is not shown, the
## game's own [code]show()[/code] is undone before the next frame is drawn.
@export var hides_parent: bool = true:
	set(value):
		hides_parent = value
		_changed()
## Foes see it out to this share of their range. 0 is a cloak.
@export_range(0, 1, 0.01) var visibility: float = 1.0:
	set(value):
		visibility = value
		_changed()
## The same for senses of kind 1, 2 and so on, such as a low one for hearing while it sneaks. Those
## that are left out are 1. Assign the whole array to change it.
@export var signatures: PackedFloat32Array = []:
	set(value):
		signatures = value
		_changed()
## Above 0, it is seen when any part of a body of this radius is. At 0 only its eye counts.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var body_radius: float = 0.0:
	set(value):
		body_radius = value
		_changed()
## The height of that body.
@export_range(-5, 5, 0.01, "or_less", "or_greater", "suffix:m") var body_height: float = 1.8:
	set(value):
		body_height = value
		_changed()

## Its id for the calls of [member FoglineFog.world], or 0 in a scene without a fog node. It
## gets a new one each time that it enters the tree.
var id: int:
	get:
		_catch_up()
		return _id
## Whether the fog's team sees it, or is its ally.
var is_shown: bool = true

var _has_hidden_parent: bool = false


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and _has_figure():
		get_parent().connect(&"visibility_changed", _on_parent_switched)
	elif what == NOTIFICATION_EXIT_TREE and _has_figure():
		get_parent().disconnect(&"visibility_changed", _on_parent_switched)
		_unhide()


## Whether [param target] is in its range and cone, lit, not blocked, and has been noticed.
func sees(target: FoglineActor) -> bool:
	if not (_is_in_play() and target and target.fog == fog):
		return false
	return fog.awareness.sample(_id, target._id).visible


## The foes that it sees and has noticed.
func get_seen() -> Array[FoglineActor]:
	return fog._cast.actors_of(fog.awareness.list_targets(_id)) if _is_in_play() else _nobody()


## The actors that see it as a foe.
func get_watchers() -> Array[FoglineActor]:
	return fog._cast.actors_of(fog.awareness.list_watchers(_id)) if _is_in_play() else _nobody()


## What it sees as a fan on the ground, in global coordinates: its eye, and then the outline. It is
## for drawing a cone that stops at walls. Light plays no part.
func get_outline() -> PackedVector2Array:
	return fog._cast.outline_of(self) if _is_in_play() else PackedVector2Array()


## Its meter for [param target], from 0 to 1. With null, its highest meter for anything at all.
func get_suspicion(target: FoglineActor = null) -> float:
	var highest: float = 0.0
	for contact: Dictionary in _own_contacts():
		if not target or (target.fog == fog and contact.actor == target._id):
			var meter: float = contact.meter
			highest = maxf(highest, meter)
	return highest


## Where it last perceived each thing that it has a meter for: (x, y) in 2D and (x, z) in 3D.
func get_suspected_places() -> PackedVector2Array:
	var places: PackedVector2Array = []
	for contact: Dictionary in _own_contacts():
		var point: Vector3 = contact.suspected
		if contact.meter > 0.0:
			places.append(fog._space.ground_of(point))
	return places


func _property_can_revert(property: StringName) -> bool:
	return property in [&"team", &"sight_range"]


func _property_get_revert(property: StringName) -> Variant:
	return {&"team": _default_team(), &"sight_range": _length_or(NAN, 320.0, 14.0)}.get(property)


func _mistakes() -> PackedStringArray:
	var found: PackedStringArray = []
	for sibling: Node in get_parent().get_children():
		if sibling is FoglineActor and sibling != self:
			found.append("The parent has another actor or viewer. One does both jobs.")
	if senses.size() > Fogline.MAX_SENSES:
		found.append("It has more than seven senses.")
	if channels == 0:
		found.append("It has no channels, so it sees through everything.")
	if lose_range > 0.0 and lose_range < sight_range:
		found.append("Lose Range is less than Sight Range, so it has no effect.")
	return found


func _default_team() -> int:
	return 1


func _is_active() -> bool:
	return enabled


func _is_in_play() -> bool:
	return id != 0


func _own_contacts() -> Array:
	return fog.awareness.list_own_contacts(_id) if _is_in_play() else []


func _nobody() -> Array[FoglineActor]:
	return []


func _show(shown: bool) -> void:
	var hides: bool = hides_parent and not shown
	if hides != _has_hidden_parent:
		_has_hidden_parent = hides
		get_parent().set(&"visible", not hides)
	if shown != is_shown:
		is_shown = shown
		shown_changed.emit(shown)


func _on_parent_switched() -> void:
	# Godot has yet to tell the parent's children that it is shown.
	if _has_hidden_parent and get_parent().get(&"visible"):
		_hide_again.call_deferred()


func _hide_again() -> void:
	if _has_hidden_parent:
		get_parent().set(&"visible", false)


# It is leaving the fog, perhaps to be freed, so nobody is told.
func _unhide() -> void:
	if _has_hidden_parent:
		get_parent().set(&"visible", true)
	_has_hidden_parent = false
	is_shown = true
