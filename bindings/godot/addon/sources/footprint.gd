@tool
class_name FoglineFootprint
extends RefCounted
# One blocker, in a scene's pixels or metres.

const _ELLIPSE_SIDES: int = 32

var kind: int
# In the world, or 0.
var id: int = 0
# The corners of an obstacle, the centre of a cylinder, or the origin of tiles or terrain.
var points: PackedVector2Array
var radius: float = 0.0
var bottom: float = -INF
var top: float = INF
# Of tiles and terrain.
var cells: Rect2i
var spacing: Vector2
var opaque: PackedByteArray
var heights: PackedFloat32Array

var _cells_in_world: Rect2i


func _init(blocker_kind: int, corners: PackedVector2Array) -> void:
	kind = blocker_kind
	points = corners


# A disc if `placement` keeps it round, and otherwise an ellipse.
static func circle(placement: Transform2D, circle_radius: float) -> FoglineFootprint:
	if placement.is_conformal():
		var made: FoglineFootprint = new(Fogline.BLOCKER_CYLINDER, [placement.origin])
		made.radius = circle_radius * placement.x.length()
		return made
	var rim: PackedVector2Array = []
	for step: int in _ELLIPSE_SIDES:
		rim.append(Vector2.from_angle(TAU * step / _ELLIPSE_SIDES) * circle_radius)
	return outline(placement * rim)


static func outline(corners: PackedVector2Array, closed: bool = true) -> FoglineFootprint:
	var is_filled: bool = closed and corners.size() > 2
	return new(Fogline.BLOCKER_POLYGON if is_filled else Fogline.BLOCKER_WALL, corners)


# The upright prism around some points in space.
static func prism(cloud: PackedVector3Array) -> FoglineFootprint:
	var flat: PackedVector2Array = []
	var box: AABB = AABB(cloud[0], Vector3.ZERO)
	for point: Vector3 in cloud:
		flat.append(Vector2(point.x, point.z))
		box = box.expand(point)
	var hull: PackedVector2Array = Geometry2D.convex_hull(flat)
	return outline(hull.slice(0, maxi(hull.size() - 1, 2))).spanning(box.position.y, box.end.y)


# No tiles yet. `square` is the place of tile (0, 0).
static func tiles(square: Rect2) -> FoglineFootprint:
	var made: FoglineFootprint = new(Fogline.BLOCKER_TILES, [square.position])
	made.spacing = square.size
	return made


func spanning(low: float, high: float) -> FoglineFootprint:
	bottom = low
	top = high
	return self


# A copy of an obstacle, somewhere else.
func shifted(by: Vector3) -> FoglineFootprint:
	var made: FoglineFootprint = new(kind, Transform2D(0.0, Vector2(by.x, by.z)) * points)
	made.radius = radius
	return made.spanning(bottom + by.y, top + by.y)


# Whether it covers just this square, so that it can be a tile.
func fills(square: Rect2) -> bool:
	if kind != Fogline.BLOCKER_POLYGON or points.size() != 4:
		return false
	var slack: float = square.size.x / 1000.0
	var area: float = absf((points[2] - points[0]).cross(points[3] - points[1])) / 2.0
	return square.grow(slack).encloses(bounds()) and area > square.grow(-slack).get_area()


# Makes tiles opaque, and grows to hold them.
func fill(filled: Array[Vector2i]) -> void:
	var low: Vector2i = filled[0]
	var high: Vector2i = low
	for cell: Vector2i in filled:
		low = low.min(cell)
		high = high.max(cell)
	var block: Rect2i = Rect2i(low, high - low + Vector2i.ONE)
	block = block.merge(cells) if cells.has_area() else block
	if maxi(block.size.x, block.size.y) > Fogline.MAX_LAYOUT_SIDE:
		push_error("Fogline leaves out tiles that are over %d apart." % Fogline.MAX_LAYOUT_SIDE)
		return
	if block != cells:
		_grow(block)
	for cell: Vector2i in filled:
		opaque[(cell.y - block.position.y) * block.size.x + cell.x - block.position.x] = 1


# Clears a tile, and returns whether it was opaque.
func open(cell: Vector2i) -> bool:
	var index: int = (cell.y - cells.position.y) * cells.size.x + cell.x - cells.position.x
	if not cells.has_point(cell) or opaque[index] == 0:
		return false
	opaque[index] = 0
	return true


func bounds() -> Rect2:
	if cells.has_area():
		return Rect2(points[0] + Vector2(cells.position) * spacing, Vector2(cells.size) * spacing)
	var box: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		box = box.expand(point)
	return box.grow(radius)


func can_be(mode: int) -> bool:
	if kind == Fogline.BLOCKER_TERRAIN:
		return mode == Fogline.MODE_SOLID
	if _is_for_walls(mode):
		return kind == Fogline.BLOCKER_WALL or kind == Fogline.BLOCKER_POLYGON
	return mode != Fogline.MODE_HAZE or kind != Fogline.BLOCKER_WALL


# `placement` takes its points to the library's units.
func add_to(world: FoglineWorld, placement: Transform2D, rules: Dictionary) -> void:
	var scale: float = placement.x.x
	var options: Dictionary = rules.merged({min_y = bottom * scale, max_y = top * scale})
	var mode: int = options.mode
	if not can_be(mode):
		mode = Fogline.MODE_SOLID
		options.mode = mode
	var placed: PackedVector2Array = _placed(placement, mode)
	if kind == Fogline.BLOCKER_CYLINDER:
		id = world.add_cylinder(placed[0], radius * scale, options)
	elif kind == Fogline.BLOCKER_TILES:
		var layout: Dictionary = {cells = cells, origin = placed[0], cell_size = spacing.x * scale}
		id = world.add_tiles(layout, opaque, options) if cells.has_area() else 0
		_cells_in_world = cells
	elif kind == Fogline.BLOCKER_TERRAIN:
		id = _add_terrain(world, placed[0], scale, options)
	elif kind == Fogline.BLOCKER_WALL or _is_for_walls(mode):
		id = world.add_wall(placed, 0.0, options)
	else:
		id = world.add_polygon(placed, options)


# Returns whether that was enough. Otherwise it is new or has grown, and must be added.
func rewrite_tiles(world: FoglineWorld) -> bool:
	return id != 0 and cells == _cells_in_world and world.set_tiles(id, cells, opaque) == Fogline.OK


func move(world: FoglineWorld, placement: Transform2D, mode: int) -> void:
	var placed: PackedVector2Array = _placed(placement, mode)
	if cells.has_area():
		world.move_layer(id, placed[0])
	else:
		world.move_obstacle(id, placed, radius * placement.x.x)


static func _is_for_walls(mode: int) -> bool:
	return mode == Fogline.MODE_ONE_WAY or mode == Fogline.MODE_LIMITED


func _placed(placement: Transform2D, mode: int) -> PackedVector2Array:
	var placed: PackedVector2Array = placement * points
	if kind == Fogline.BLOCKER_POLYGON and _is_for_walls(mode):
		placed.append(placed[0])
	return placed


func _grow(block: Rect2i) -> void:
	var grown: PackedByteArray = []
	var corner: Vector2i = cells.position - block.position
	for row: int in cells.size.y:
		grown.resize((corner.y + row) * block.size.x + corner.x)
		grown.append_array(opaque.slice(row * cells.size.x, (row + 1) * cells.size.x))
	grown.resize(block.get_area())
	opaque = grown
	cells = block


func _add_terrain(world: FoglineWorld, origin: Vector2, scale: float, options: Dictionary) -> int:
	var scaled: PackedFloat32Array = heights.duplicate()
	for index: int in scaled.size():
		scaled[index] *= scale
	var terrain: Dictionary = {
		columns = cells.size.x, rows = cells.size.y, origin = origin, spacing = spacing * scale
	}
	return world.add_terrain(terrain, scaled, options)
