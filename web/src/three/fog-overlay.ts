import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  ClampToEdgeWrapping,
  DataTexture,
  DoubleSide,
  GLSL3,
  LinearFilter,
  Matrix4,
  Mesh,
  type Object3D,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
  type Texture,
  UnsignedByteType,
} from 'three';
import { DESKTOP_RAYS, MOBILE_RAYS } from '../generated/constants.js';
import type { Calibration, GroundMode, LookupOptions, Viewer } from '../generated/structs.js';
import type { HideReasons, Overlay } from '../overlay.js';
import type { World } from '../world.js';

export interface FogOverlayOptions extends LookupOptions {
  /** 192, or 128 where the pointer is coarse; clamped to 32..256. */
  rayCount?: number;
  calibration?: Calibration;
}

export interface FogFrame {
  /** Seconds since the last update. */
  elapsed?: number;
  hide?: HideReasons;
  /** The height of level ground; by default that of the first viewer's feet. */
  groundY?: number;
  /** For uneven ground: the depth of the scene, drawn by the same camera into another target. */
  depthTexture?: Texture | null;
}

/** The rays that suit this device. */
export function rayBudget(): number {
  return typeof matchMedia === 'function' && matchMedia('(pointer: coarse)').matches
    ? MOBILE_RAYS
    : DESKTOP_RAYS;
}

function createTexture({ pixels, rayCount, rowCount }: Overlay): DataTexture {
  const texture = new DataTexture(pixels, rayCount, rowCount, RedFormat, UnsignedByteType);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.wrapS = RepeatWrapping;
  texture.wrapT = ClampToEdgeWrapping;
  texture.generateMipmaps = false;
  texture.unpackAlignment = 1;
  texture.needsUpdate = true;
  return texture;
}

function createMesh(
  overlay: Overlay,
  uniforms: ShaderMaterial['uniforms'],
): Mesh<BufferGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: overlay.shader('vertex'),
    fragmentShader: overlay.shader('fragment'),
    uniforms,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
    side: DoubleSide, // a mirrored parent would otherwise cull it
    forceSinglePass: true,
  });
  material.allowOverride = false;
  // The shader places the three vertices itself.
  const geometry = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array(9), 3),
  );
  const mesh = new Mesh(geometry, material);
  mesh.name = 'fogline overlay';
  mesh.frustumCulled = false;
  mesh.renderOrder = Number.MAX_SAFE_INTEGER;
  mesh.visible = false;
  mesh.raycast = () => undefined;
  return mesh;
}

function groundMode(camera: Camera, depthTexture: Texture | null): GroundMode {
  if (depthTexture) {
    return 'depth';
  }
  return 'isOrthographicCamera' in camera ? 'corners' : 'plane';
}

/** The soft fog as one mesh, one material and one texture, for WebGLRenderer. */
export class FogOverlay {
  /** For calibration, and for the opacity at a point. */
  readonly overlay: Overlay;
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly texture: DataTexture;
  readonly #depth: { value: Texture | null } = { value: null };
  readonly #viewProjection = new Matrix4();

  /** Adds the mesh to `scene`, hidden until the first update. */
  constructor(world: World, scene: Object3D, options: FogOverlayOptions = {}) {
    this.overlay = world.createOverlay({ ...options, rayCount: options.rayCount ?? rayBudget() });
    try {
      this.overlay.calibrate(options.calibration);
    } catch (error) {
      this.overlay.dispose();
      throw error;
    }
    this.texture = createTexture(this.overlay);
    this.mesh = createMesh(this.overlay, {
      foglineUniforms: { value: this.overlay.uniforms },
      foglineLookup: { value: this.texture },
      foglineDepth: this.#depth,
    });
    scene.add(this.mesh);
  }

  /** Whether the next render shows fog. */
  get enabled(): boolean {
    return this.mesh.visible;
  }

  get rayCount(): number {
    return this.overlay.rayCount;
  }

  /** Call first in every frame, so that a branch which draws a menu and leaves shows no fog. */
  beginFrame(): void {
    this.overlay.beginFrame();
    this.mesh.visible = false;
  }

  /** Call after moving the camera and the viewers, and before rendering. */
  update(
    camera: Camera,
    viewers: Viewer | readonly Viewer[],
    { elapsed, hide, groundY, depthTexture = null }: FogFrame = {},
  ): void {
    camera.updateWorldMatrix(true, false);
    const rewritten = this.overlay.update(viewers, {
      elapsed,
      hide,
      groundY,
      ground: groundMode(camera, depthTexture),
      viewProjection: this.#viewProjection.multiplyMatrices(
        camera.projectionMatrix,
        camera.matrixWorldInverse,
      ).elements,
      depthZeroToOne: camera.reversedDepth,
    });
    if (rewritten) {
      this.texture.needsUpdate = true;
    }
    this.#depth.value = depthTexture;
    this.mesh.visible = this.overlay.visible;
  }

  dispose(): void {
    this.mesh.visible = false;
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.texture.dispose();
    this.overlay.dispose();
  }
}
