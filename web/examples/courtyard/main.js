import * as THREE from 'three';
import { createFogline } from 'fogline';
import { checkKeyLights, FogOverlay, publishTelemetry, setRevealed } from 'fogline/three';
import { steering } from '../steering.js';
import { buildCourtyard, createFan, createFigure, createRing } from './scenery.js';

const [canvas, menu, status] = ['canvas', '#menu', '#status'].map((name) =>
  document.querySelector(name),
);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera();

const world = (await createFogline()).createWorld();
const { door, gate } = buildCourtyard(scene, world);
const awareness = world.createAwareness();
const tracer = world.createPolygonTracer({ tolerance: 0.05 });
const fog = new FogOverlay(world, scene, {
  calibration: { maxOpacity: 0.7, obstacleDarkness: 0.5 },
});
checkKeyLights(scene);

const hero = createFigure(scene, 0x3f9be0);
hero.position.set(0, 0, 6);
const player = world.addActor({ name: 'player', position: hero.position });
const ring = createRing(scene);

// Each route gives a guard's x, z and heading at a time.
const guards = Object.entries({
  captain: (t) => [0, -4, Math.PI / 2 + 0.6 * Math.sin(t / 2)],
  sentry: (t) => [12 + 1.5 * Math.cos(t / 3), 7 + 4 * Math.sin(t / 3), t / 3 + Math.PI / 2],
  watchman: (t) => [
    9 * Math.sin(t / 6),
    -10.5 + 1.5 * Math.cos(t / 6),
    Math.atan2(-Math.sin(t / 6), 6 * Math.cos(t / 6)),
  ],
}).map(([name, route]) => ({
  route,
  actor: world.addActor({ name, team: 1, range: 18, coneDegrees: 70, nearRadius: 1 }),
  figure: createFigure(scene, 0xd0453a),
  cone: createFan(scene, 0xff7a45),
}));

const actions = {
  KeyE: () => (gate.active = !gate.active),
  KeyL: () => awareness.setFocus(player, 'lock', awareness.nearestTarget(player)),
  Escape: () => (menu.hidden = !menu.hidden),
};
addEventListener('keydown', ({ code, repeat }) => repeat || actions[code]?.());
addEventListener('click', ({ target }) => actions[target.closest('button')?.value]?.());

function walk(seconds) {
  const { x, y: z } = steering();
  const step = 4.5 * seconds;
  for (const way of [new THREE.Vector3(x, 0, 0), new THREE.Vector3(0, 0, z)].filter(
    (each) => each.length() > 0,
  )) {
    // From inside a blocker, such as a gate that shut on the hero, every way is free.
    const { blocker, distance } = world.castRay({ ...hero.position, y: 0.4 }, way, step + 0.4);
    hero.position.addScaledVector(way, blocker && distance > 0 ? 0 : step);
    hero.rotation.y = Math.atan2(-z, x);
  }
  world.moveActor(player, hero.position);
}

function simulate(seconds) {
  walk(seconds);
  door.position.y = THREE.MathUtils.damp(door.position.y, gate.active ? 1.15 : -1.1, 14, seconds);
  for (const { route, actor, figure } of guards) {
    const [x, z, heading] = route(awareness.info.time);
    figure.position.set(x, 0, z);
    figure.rotation.y = -heading;
    world.moveActor(actor, figure.position, { x: Math.cos(heading), z: Math.sin(heading) });
  }
  awareness.update(seconds);
}

function present() {
  for (const { actor, figure, cone } of guards) {
    const { revealed } = awareness.contact(actor);
    setRevealed(figure, revealed);
    setRevealed(cone.mesh, revealed);
    cone.show(tracer.trace(world.getActor(actor)));
  }
  const lock = awareness.focus(player, 'lock');
  ring.visible = lock.target !== null;
  ring.position.set(lock.position.x, 0.06, lock.position.z);
  const seen = awareness.watchers(player).length > 0 ? 'You are seen' : 'You are unseen';
  status.textContent = `${seen} · guards in sight: ${awareness.targets(player).length}`;
  Object.assign(canvas.dataset, {
    x: hero.position.x,
    z: hero.position.z,
    locked: ring.visible,
    lockEnded: lock.reason,
  });
}

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.fov = camera.aspect < 1 ? 60 : 38;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

let before = 0;
renderer.setAnimationLoop((now) => {
  const elapsed = Math.min((now - before) / 1000, 0.1);
  before = now;
  fog.beginFrame();
  if (menu.hidden) {
    simulate(elapsed);
  }
  present();
  camera.position.set(hero.position.x, 27, hero.position.z + 16);
  camera.lookAt(hero.position.x, 0, hero.position.z - 2);
  fog.update(camera, world.getActor(player), { elapsed, hide: { menu: !menu.hidden } });
  renderer.render(scene, camera);
  publishTelemetry(canvas, { fog, awareness, player });
});
