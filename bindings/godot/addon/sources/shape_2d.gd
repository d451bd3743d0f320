@tool
extends FoglineSource
# A CollisionShape2D, CollisionPolygon2D or LightOccluder2D.

const _ARC_STEPS: int = 8


func is_wall() -> bool:
	return node is LightOccluder2D or _parent is StaticBody2D


func footprints() -> Array[FoglineFootprint]:
	var placement: Transform2D = (node as Node2D).global_transform
	if node is CollisionPolygon2D:
		var polygon: PackedVector2Array = _input(node, &"get_polygon")
		return _outlined(placement * polygon, true)
	var getter: StringName = &"get_occluder_polygon" if node is LightOccluder2D else &"get_shape"
	var resource: Resource = _input(node, getter)
	if resource is OccluderPolygon2D:
		# This one changes without a signal.
		var closed: bool = _input(resource, &"is_closed")
		return _outlined(placement * (resource as OccluderPolygon2D).polygon, closed)
	if resource is CircleShape2D:
		return [FoglineFootprint.circle(placement, (resource as CircleShape2D).radius)]
	if resource is SegmentShape2D:
		var segment: SegmentShape2D = resource
		return _outlined([placement * segment.a, placement * segment.b], false)
	if resource is ConcavePolygonShape2D:
		var ends: PackedVector2Array = placement * (resource as ConcavePolygonShape2D).segments
		var lines: Array[FoglineFootprint] = []
		for first: int in range(0, ends.size() - 1, 2):
			lines.append(FoglineFootprint.outline(ends.slice(first, first + 2), false))
		return lines
	return _outlined(placement * _corners_of(resource), true)


func _is_on() -> bool:
	if node is LightOccluder2D:
		var light_mask: int = _watched(node, &"get_occluder_light_mask")
		return light_mask & occluder_mask != 0 and not _is_hidden(node)
	return not _watched(node, &"is_disabled") and _collides(_parent) and not _is_put_away(_parent)


func _outlined(corners: PackedVector2Array, closed: bool) -> Array[FoglineFootprint]:
	if corners.size() < 2:
		return []
	return [FoglineFootprint.outline(corners, closed)]


func _corners_of(shape: Resource) -> PackedVector2Array:
	if shape is ConvexPolygonShape2D:
		return (shape as ConvexPolygonShape2D).points
	if shape is RectangleShape2D:
		var half: Vector2 = (shape as RectangleShape2D).size / 2.0
		return [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	var corners: PackedVector2Array = []
	if shape is CapsuleShape2D:
		var capsule: CapsuleShape2D = shape
		var centre: Vector2 = Vector2(0.0, capsule.height / 2.0 - capsule.radius)
		for side: float in [1.0, -1.0]:
			for step: int in _ARC_STEPS + 1:
				var rim: Vector2 = Vector2.from_angle(PI * step / _ARC_STEPS) * capsule.radius
				corners.append((centre + rim) * side)
	return corners
