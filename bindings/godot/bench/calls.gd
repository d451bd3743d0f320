extends SceneTree
# The lines that bindings/call_cost.c has left in the project's folder, asked from GDScript.

const ROUNDS: int = 2000


func _init() -> void:
	var world: FoglineWorld = FoglineWorld.create()
	world.match_load(FileAccess.get_file_as_bytes("res://world.save"))
	var ends: PackedVector3Array = FileAccess.get_file_as_bytes("res://lines.bin").to_vector3_array()
	var lines: int = ends.size() >> 1
	var from: PackedVector3Array = ends.slice(0, lines)
	var to: PackedVector3Array = ends.slice(lines)
	var bulk: float = INF
	var single: float = INF
	var clear: PackedByteArray
	for repeat: int in ROUNDS:
		var start: int = Time.get_ticks_usec()
		clear = world.sight_clear_many(from, to)
		bulk = minf(bulk, Time.get_ticks_usec() - start)
	for repeat: int in ROUNDS:
		var start: int = Time.get_ticks_usec()
		for line: int in lines:
			world.sight_clear(from[line], to[line])
		single = minf(single, Time.get_ticks_usec() - start)
	var each: float = 1000.0 / lines
	print(JSON.stringify({clear = clear.count(1), bulk = bulk * each, single = single * each}))
	quit()
