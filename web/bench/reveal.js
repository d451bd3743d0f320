// One scan of the FOW system on a 100 by 100 Excalibur map, flags and dirty list included.
import assert from 'node:assert/strict';
import { Actor, BoundingBox, IsometricMap, Scene } from 'excalibur';
import { FogExplorerComponent, FOW } from 'fogline/excalibur';
import { addFogData, scanEveryTile } from '../test/support/fog-scan.js';

const SCANS = 1000;

function game(createScan) {
  const map = addFogData(
    new IsometricMap({ columns: 100, rows: 100, tileWidth: 64, tileHeight: 32 }),
  );
  const scene = new Scene();
  const explorer = new Actor().addComponent(new FogExplorerComponent());
  explorer.graphics.localBounds = new BoundingBox(-128, -96, 128, 96);
  scene.world.add(explorer);
  const { restart, scan } = createScan(map, scene, explorer);
  return {
    flags: () => map.tiles.map(({ data }) => data.get('fog')),
    prepare() {
      map.tiles.forEach(({ data }) => data.set('fog', true));
      restart?.();
    },
    // A spiral into fresh fog, at the pace of a walk.
    run() {
      for (let step = 0; step < SCANS; step++) {
        const angle = Math.sqrt(step) / 2;
        explorer.pos.setTo(90 * angle * Math.cos(angle), 1600 + 45 * angle * Math.sin(angle));
        scan();
        map.dirtyTiles.length = 0;
      }
    },
  };
}

export function* reveal() {
  const ours = game((map, scene) => {
    const fow = new FOW(scene.world, { updatesPerScan: 1 });
    return { restart: () => fow.registerMap(map), scan: () => fow.update() };
  });
  const peer = game((map, scene, explorer) => ({ scan: () => scanEveryTile(map, explorer) }));
  const check = () => {
    assert.deepEqual(ours.flags(), peer.flags());
    return `both cleared the same ${ours.flags().filter((fog) => !fog).length} tiles`;
  };
  yield { scene: 'isometric-100', check, operations: SCANS, ours, peers: { 'every tile': peer } };
}
