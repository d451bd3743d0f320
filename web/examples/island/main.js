import { Actor, Color, DisplayMode, Engine, vec } from 'excalibur';
import { FogExplorerComponent, FOW } from 'fogline/excalibur';
import { steering } from '../steering.js';
import { createIsland, explorerPicture } from './island.js';

const canvas = document.querySelector('canvas');
const night = Color.fromHex('#07101a');
const engine = new Engine({
  canvasElement: canvas,
  displayMode: DisplayMode.FillScreen,
  backgroundColor: night,
  antialiasing: false,
  suppressPlayButton: true,
});
const scene = engine.currentScene;
const island = createIsland();
const player = new Actor({ pos: vec(0, 16), anchor: vec(0.5, 0.9), z: 100_000 });
player.graphics.use(explorerPicture);
scene.add(island);
scene.add(player);
scene.camera.strategy.lockToActor(player);

const fow = new FOW(scene.world, { reveal: 'sight', fogReturns: true });
scene.world.add(fow);
fow.registerMap(island);
scene.add(fow.createLayer({ color: night, exploredOpacity: 0.55 }));
player.addComponent(new FogExplorerComponent(true, 8));

let before = performance.now();
player.on('preupdate', () => {
  const { x, y } = steering();
  const step = 0.2 * Math.min(performance.now() - before, 120);
  before = performance.now();
  const next = [vec(x, y / 2), vec(x, 0), vec(0, y / 2)]
    .map((way) => player.pos.add(way.scale(step)))
    .find((point) => island.getTileByPoint(point)?.data.get('walkable'));
  player.pos = next ?? player.pos;

  const explored = fow.grid.exploredShare();
  document.querySelector('#status').textContent = `${Math.round(100 * explored)}% charted`;
  Object.assign(canvas.dataset, {
    explored,
    x: player.pos.x,
    stateAtStart: fow.stateAt(vec(0, 16)),
  });
});

await engine.start();
