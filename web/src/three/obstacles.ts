import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import type { Point, Polygon, SightObstacle } from '../blockers.js';
import { FoglineError } from '../core/error.js';

function ownBounds(mesh: Mesh | InstancedMesh): Box3 {
  // Instanced, batched and skinned meshes have bounds of their own, beyond their geometry's.
  const owner = 'boundingBox' in mesh ? mesh : mesh.geometry;
  owner.computeBoundingBox();
  return owner.boundingBox?.clone() ?? new Box3();
}

/** The box around the object's meshes, in a frame that turns about Y as the object does. */
function uprightBounds(object: Object3D): { box: Box3; toWorld: Matrix4 } {
  object.updateWorldMatrix(true, true);
  const [x, z] = [0, 2].map((axis) =>
    new Vector3().setFromMatrixColumn(object.matrixWorld, axis).normalize(),
  ) as [Vector3, Vector3];
  const level = Math.abs(x.y) <= Math.abs(z.y) ? x : z;
  const toWorld = new Matrix4().makeRotationY(Math.atan2(-level.z, level.x));
  const fromWorld = toWorld.clone().invert();
  const box = new Box3();
  object.traverse((child) => {
    if ('isMesh' in child) {
      box.union(
        ownBounds(child as Mesh).applyMatrix4(fromWorld.clone().multiply(child.matrixWorld)),
      );
    }
  });
  if (box.isEmpty()) {
    throw new FoglineError(
      'argument',
      `the object "${object.name}" has no mesh to make an obstacle of`,
    );
  }
  return { box, toWorld };
}

/** An upright box around the object as it stands now, turned with it. For walls, crates and gates. */
export function boxFrom(
  object: Object3D,
): Polygon & Pick<SightObstacle, 'id' | 'minY' | 'maxY' | 'active'> {
  const {
    box: { min, max },
    toWorld,
  } = uprightBounds(object);
  const corner = (x: number, z: number): Point => {
    const point = new Vector3(x, 0, z).applyMatrix4(toWorld);
    return [point.x, point.z];
  };
  const polygon = [
    corner(min.x, min.z),
    corner(max.x, min.z),
    corner(max.x, max.z),
    corner(min.x, max.z),
  ];
  return { id: object.name, polygon, minY: min.y, maxY: max.y, active: true };
}

/** An upright cylinder as wide as the object's bounds. For pillars, trunks and barrels. */
export function cylinderFrom(object: Object3D): SightObstacle {
  const { box, toWorld } = uprightBounds(object);
  const { x, z } = box.getCenter(new Vector3()).applyMatrix4(toWorld);
  const size = box.getSize(new Vector3());
  return {
    id: object.name,
    x,
    z,
    radius: Math.max(size.x, size.z) / 2,
    minY: box.min.y,
    maxY: box.max.y,
    active: true,
  };
}
