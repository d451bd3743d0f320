// 192 level rays of length 14 among 10,000 obstacles, one to 25 square units.
import assert from 'node:assert/strict';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { seeded } from '../test/support/random.js';

const [OBSTACLES, SIDE, RAYS, RANGE, EYE, HEIGHT, VIEWERS] = [10_000, 500, 192, 14, 1.18, 3, 200];

function wall(random) {
  const [x, z, angle, length] = [
    random(0, SIDE),
    random(0, SIDE),
    random(0, 2 * Math.PI),
    random(1, 6),
  ];
  return {
    points: [
      [x, z],
      [x + length * Math.cos(angle), z + length * Math.sin(angle)],
    ],
  };
}

function box(random) {
  const [x, z, width, depth] = [random(0, SIDE), random(0, SIDE), random(0.5, 2), random(0.5, 2)];
  return {
    polygon: [
      [x, z],
      [x + width, z],
      [x + width, z + depth],
      [x, z + depth],
    ],
  };
}

/** One tree over the upright faces alone, since no level ray meets a top. */
function treeOf(obstacles) {
  const vertices = obstacles.flatMap(({ points, polygon }) => {
    const edges = points ? [points] : polygon.map((corner, i) => [corner, polygon.at(i - 1)]);
    return edges.flatMap(([[ax, az], [bx, bz]]) => [
      ax,
      0,
      az,
      bx,
      0,
      bz,
      bx,
      HEIGHT,
      bz,
      ax,
      0,
      az,
      bx,
      HEIGHT,
      bz,
      ax,
      HEIGHT,
      az,
    ]);
  });
  const geometry = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array(vertices), 3),
  );
  return new MeshBVH(geometry, { strategy: SAH });
}

function contest(fogline, scene, makeObstacle) {
  const random = seeded(1);
  const world = fogline.createWorld();
  const obstacles = Array.from({ length: OBSTACLES }, () =>
    world.add({ ...makeObstacle(random), minY: 0, maxY: HEIGHT }),
  );
  const viewers = Array.from({ length: 2 * VIEWERS }, () => ({
    position: { x: random(0, SIDE), y: 0, z: random(0, SIDE) },
  }))
    .filter(
      ({ position }) => world.castRay({ ...position, y: EYE }, { x: 1, y: 0, z: 0 }).distance > 0,
    )
    .slice(0, VIEWERS);
  const lookup = world.createLookup({ rayCount: RAYS, interval: 0 });

  const tree = treeOf(obstacles);
  const rays = Array.from({ length: RAYS }, (_, i) => {
    const ray = new Ray();
    ray.direction.set(Math.cos((2 * Math.PI * i) / RAYS), 0, Math.sin((2 * Math.PI * i) / RAYS));
    return ray;
  });
  const distances = new Float32Array(RAYS);
  const cast = ({ position }) => {
    for (let i = 0; i < RAYS; i++) {
      rays[i].origin.set(position.x, EYE, position.z);
      distances[i] = tree.raycastFirst(rays[i], DoubleSide, 0, RANGE)?.distance ?? RANGE;
    }
  };

  // The peer has no padding, and its walls no thickness, so grazing rays may differ.
  const check = () => {
    world.padding = 0;
    let agreed = 0;
    for (const viewer of viewers) {
      lookup.update(viewer);
      cast(viewer);
      agreed += distances.filter(
        (distance, i) => Math.abs(distance - lookup.distances[i]) < 0.05,
      ).length;
    }
    const share = agreed / (VIEWERS * RAYS);
    assert.ok(share > 0.99, `only ${share} of the rays agree`);
    return `${(100 * share).toFixed(1)}% of rays agree`;
  };
  return {
    scene,
    check,
    operations: VIEWERS,
    ours: { run: () => viewers.forEach((viewer) => lookup.update(viewer)) },
    peers: { 'three-mesh-bvh': { run: () => viewers.forEach(cast) } },
  };
}

export function* fill(fogline) {
  yield contest(fogline, 'walls-10k', wall);
  yield contest(fogline, 'boxes-10k', box);
}
