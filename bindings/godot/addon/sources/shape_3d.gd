@tool
extends FoglineSource
# A CollisionShape3D, a CollisionPolygon3D, or the root of some CSG shapes.


func is_wall() -> bool:
	return node is CSGShape3D or _parent is StaticBody3D


func footprints() -> Array[FoglineFootprint]:
	var placement: Transform3D = (node as Node3D).global_transform
	if node is CollisionPolygon3D:
		return _extruded(placement)
	if node is CSGShape3D:
		# Only the root has a mesh. Godot puts off making it, at first until after a scene's first tick.
		var solid: CSGShape3D = node
		if solid.get_meshes().is_empty():
			solid.call(&"_update_shape")
		# Each change makes a new one, which becomes the node's base.
		_input(node, &"get_base")
		var meshes: Array = solid.get_meshes()
		if meshes.is_empty():
			return []
		var mesh: Mesh = meshes[1]
		return FoglineSolids.of_faces(placement * mesh.get_faces())
	var shape: Shape3D = _input(node, &"get_shape")
	return FoglineSolids.of_shape(shape, placement)


func _is_on() -> bool:
	if node is CSGShape3D:
		return marker != null or (_watched(node, &"is_using_collision") and _collides(node))
	return not _watched(node, &"is_disabled") and _collides(_parent) and not _is_put_away(_parent)


func _extruded(placement: Transform3D) -> Array[FoglineFootprint]:
	var found: Array[FoglineFootprint] = []
	var polygon: PackedVector2Array = _input(node, &"get_polygon")
	var depth: float = _input(node, &"get_depth")
	if polygon.size() < 3:
		return found
	for piece: PackedVector2Array in Geometry2D.decompose_polygon_in_convex(polygon):
		var cloud: PackedVector3Array = []
		for corner: Vector2 in piece:
			cloud.append(Vector3(corner.x, corner.y, depth / 2.0))
			cloud.append(Vector3(corner.x, corner.y, -depth / 2.0))
		found.append_array(FoglineSolids.of_cloud(placement * cloud))
	return found
