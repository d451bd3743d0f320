// The plain way to clear fog, which the FOW system must equal: test every tile.

/** Gives a map the data that a game with its own fog tiles keeps. */
export function addFogData(map, isFogged = () => true) {
  for (const tile of map.tiles) {
    const { x, y } = tile.center;
    const [across, down] = [map.tileWidth / 2, map.tileHeight / 2];
    tile.data.set('bounds', {
      left: x - across,
      right: x + across,
      top: y - down,
      bottom: y + down,
    });
    tile.data.set('fog', isFogged(tile));
  }
  map.dirtyTiles = [];
  return map;
}

export function scanEveryTile(map, explorer) {
  const { left, right, top, bottom } = explorer.graphics.bounds;
  for (const tile of map.tiles) {
    if (!tile.data.get('fog')) {
      continue;
    }
    const bounds = tile.data.get('bounds');
    if (left < bounds.right && right > bounds.left && top < bounds.bottom && bottom > bounds.top) {
      tile.data.set('fog', false);
      map.addTag('dirty');
      map.dirtyTiles.push(tile);
    }
  }
}
