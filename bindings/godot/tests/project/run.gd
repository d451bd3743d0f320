extends Node
# Runs each method called test_… in a suite of its own. An error that was not expected fails it.

const ON_SCREEN: Array[GDScript] = [preload("test_textures.gd")]
const HEADLESS: Array[GDScript] = [
	preload("test_raw.gd"),
	preload("test_sources_2d.gd"),
	preload("test_sources_3d.gd"),
	preload("test_changes.gd"),
	preload("test_actors.gd"),
	preload("test_fog.gd"),
	preload("test_lifetimes.gd"),
	preload("test_warnings.gd"),
]


func _ready() -> void:
	await get_tree().process_frame
	var errors: Suite.Errors = Suite.Errors.new()
	OS.add_logger(errors)
	var passed: int = 0
	var failed: int = 0
	var is_headless: bool = DisplayServer.get_name() == "headless"
	for script: GDScript in HEADLESS if is_headless else ON_SCREEN:
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.errors = errors
			add_child(suite)
			await suite.call(test)
			suite.free()
			if errors.take().is_empty():
				passed += 1
			else:
				failed += 1
				print("FAILED: ", script.resource_path, " ", test)
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed > 0 else 0)
