class_name FoglineTileMapLayer
extends TileMapLayer
## A [TileMapLayer] that tells the fog which of its cells have changed.
##
## The fog gives this script to each layer that has none. If a layer has a script of yours, let that
## extend this one. Otherwise the fog must compare all its cells in every update.

## These cells have been set or erased. The list may be empty.
signal cells_updated(coords: Array[Vector2i])


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	cells_updated.emit(coords)
