@tool
class_name FoglineSolids
extends RefCounted
# The footprints of 3D shapes. The library's obstacles are upright prisms, so a shape that leans
# becomes the prism around it. Ramps and gentle faces are for walking on, and block nothing.

# The least upward part of the normal of a surface that is walked on: a slope of about 45 degrees.
const _WALKABLE: float = 0.7
const _UPRIGHT: float = 0.999


static func of_shape(shape: Shape3D, placement: Transform3D) -> Array[FoglineFootprint]:
	if shape is BoxShape3D:
		return of_box((shape as BoxShape3D).size, placement)
	if shape is HeightMapShape3D:
		return _of_heights(shape as HeightMapShape3D, placement)
	if shape is ConcavePolygonShape3D:
		return of_faces(placement * (shape as ConcavePolygonShape3D).get_faces())
	if shape is ConvexPolygonShape3D:
		return of_cloud(placement * (shape as ConvexPolygonShape3D).points)
	if not (shape is SphereShape3D or shape is CylinderShape3D or shape is CapsuleShape3D):
		return []
	var radius: float = shape.get(&"radius")
	var height: float = 2.0 * radius if shape is SphereShape3D else shape.get(&"height")
	if shape is not SphereShape3D and not _is_upright(placement.basis.y):
		var extent: Vector3 = Vector3(radius, height / 2.0, radius)
		return of_cloud(placement * _corners_of(AABB(-extent, 2.0 * extent)))
	var half: float = height / 2.0 * placement.basis.y.length()
	var centre: Vector3 = placement.origin
	var scale: Vector3 = placement.basis.get_scale().abs()
	var across: Vector2 = Vector2(placement.basis.x.x, placement.basis.x.z)
	var ground: Transform2D = Transform2D(
		across.angle(), Vector2(scale.x, scale.z), 0.0, Vector2(centre.x, centre.z)
	)
	var disc: FoglineFootprint = FoglineFootprint.circle(ground, radius)
	return [disc.spanning(centre.y - half, centre.y + half)]


static func of_box(size: Vector3, placement: Transform3D) -> Array[FoglineFootprint]:
	var sides: Vector3 = size * placement.basis.get_scale().abs()
	var thinnest: Vector3 = placement.basis[sides.min_axis_index()]
	var is_slab: bool = 3.0 * sides[sides.min_axis_index()] < sides[sides.max_axis_index()]
	if is_slab and absf(thinnest.normalized().y) > _WALKABLE and not _is_upright(thinnest):
		return []
	return of_cloud(placement * _corners_of(AABB(-size / 2.0, size)))


static func of_cloud(cloud: PackedVector3Array) -> Array[FoglineFootprint]:
	if cloud.size() < 3:
		return []
	return [FoglineFootprint.prism(cloud)]


static func of_faces(corners: PackedVector3Array) -> Array[FoglineFootprint]:
	# The two triangles of a wall have one footprint.
	var found: Dictionary[Array, FoglineFootprint] = {}
	for first: int in range(0, corners.size() - 2, 3):
		var face: PackedVector3Array = corners.slice(first, first + 3)
		var normal: Vector3 = (face[1] - face[0]).cross(face[2] - face[0])
		if absf(normal.y) < _WALKABLE * normal.length():
			var prism: FoglineFootprint = FoglineFootprint.prism(face)
			found[[prism.points, prism.bottom, prism.top]] = prism
	return found.values()


static func _is_upright(axis: Vector3) -> bool:
	return absf(axis.normalized().y) > _UPRIGHT


static func _corners_of(box: AABB) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	for index: int in 8:
		corners.append(box.get_endpoint(index))
	return corners


static func _of_heights(map: HeightMapShape3D, placement: Transform3D) -> Array[FoglineFootprint]:
	var scale: Vector3 = placement.basis.get_scale().abs()
	if not placement.basis.is_equal_approx(Basis.from_scale(scale)):
		push_warning("Fogline leaves out a height map that is turned or mirrored.")
		return []
	var first: Vector3 = placement * (Vector3(1 - map.map_width, 0, 1 - map.map_depth) / 2.0)
	var terrain: FoglineFootprint = FoglineFootprint.new(
		Fogline.BLOCKER_TERRAIN, [Vector2(first.x, first.z)]
	)
	terrain.cells = Rect2i(0, 0, map.map_width, map.map_depth)
	terrain.spacing = Vector2(scale.x, scale.z)
	var heights: PackedFloat32Array = map.map_data
	var lowest: float = map.get_min_height()
	for index: int in heights.size():
		# NAN is a hole.
		heights[index] = first.y + scale.y * (lowest if is_nan(heights[index]) else heights[index])
	terrain.heights = heights
	return [terrain]
