import { putFloats, putList, takeBytes } from './core/arrays.js';
import { NULL } from './core/heap.js';
import { Mirror } from './core/mirror.js';
import { Resource } from './core/resource.js';
import { whole } from './core/values.js';
import * as c from './generated/calls.js';
import * as k from './generated/constants.js';
import {
  type Calibration,
  type LookupOptions,
  type OverlayFrame,
  type Rect,
  type ShaderPart,
  type Vec2,
  type Viewer,
  viewerCodec,
} from './generated/structs.js';
import type { World } from './world.js';

/** Reasons to show no fog. Any that is true hides it, the game's own included. */
export interface HideReasons {
  menu?: boolean;
  inventory?: boolean;
  /** An editor, a photo mode or a capture. */
  review?: boolean;
  notPlaying?: boolean;
  transition?: boolean;
  [reason: string]: boolean | undefined;
}

export interface Frame extends Omit<OverlayFrame, 'hide'> {
  hide?: HideReasons;
}

export type Advice = keyof typeof ADVICE;

const ADVICE = {
  hardRim: k.ADVICE_HARD_RIM,
  darkWalls: k.ADVICE_DARK_WALLS,
  sharpWalls: k.ADVICE_SHARP_WALLS,
  nearBlack: k.ADVICE_NEAR_BLACK,
};

const HIDE_BITS = new Map([
  ['menu', k.HIDE_MENU],
  ['inventory', k.HIDE_INVENTORY],
  ['review', k.HIDE_REVIEW],
  ['notPlaying', k.HIDE_NOT_PLAYING],
  ['transition', k.HIDE_TRANSITION],
]);

function maskOf(reasons: HideReasons = {}): number {
  let bits = 0;
  for (const reason in reasons) {
    bits |= reasons[reason] ? (HIDE_BITS.get(reason) ?? k.HIDE_FIRST_CUSTOM) : 0;
  }
  return bits;
}

function pixelCount(width: number, height: number): number {
  return (
    whole(width, 1, k.MAX_RASTER_SIDE, 'width') * whole(height, 1, k.MAX_RASTER_SIDE, 'height')
  );
}

/** The soft overlay for any renderer: the shader, its inputs, and the same picture without a GPU. */
export class Overlay extends Resource<'overlay'> {
  readonly rayCount: number;
  readonly rowCount: number;
  readonly #pixels: Mirror<Uint8Array>;
  readonly #uniforms: Mirror<Float32Array>;

  /** @internal */
  constructor(world: World, options?: LookupOptions) {
    super('overlay', world, c.overlayCreate(world.scope, world.pointer, options), c.overlayDestroy);
    const { pixels, uniforms, rayCount, rowCount, uniformCount } = c.overlayGetInfo(
      this.scope,
      this.pointer,
    );
    this.rayCount = rayCount;
    this.rowCount = rowCount;
    this.#pixels = new Mirror(this.scope.heap, pixels, new Uint8Array(rayCount * rowCount));
    this.#uniforms = new Mirror(this.scope.heap, uniforms, new Float32Array(4 * uniformCount));
  }

  /** Fields left out take their defaults. Returns the ways in which it departs from the soft look. */
  calibrate(calibration?: Calibration): Advice[] {
    c.overlaySetCalibration(this.scope, this.pointer, calibration);
    this.#uniforms.refresh();
    const bits = c.calibrationAdvise(this.scope, calibration ?? {});
    return (Object.keys(ADVICE) as Advice[]).filter((advice) => bits & ADVICE[advice]);
  }

  /** Hides the overlay until the next update. Call it first in every frame. */
  beginFrame(): void {
    c.overlayBeginFrame(this.scope, this.pointer);
  }

  /** Follows the camera and up to eight viewers. Returns whether the pixels changed. */
  update(viewers: Viewer | readonly Viewer[], frame: Frame = {}): boolean {
    const { scope, pointer } = this;
    const party = [viewers].flat();
    const rewritten = scope.heap.withScratch(() => {
      const at = putList(scope, viewerCodec, party);
      return c.overlayUpdate(
        scope,
        pointer,
        { ...frame, hide: maskOf(frame.hide) },
        at,
        party.length,
        viewerCodec.size,
      );
    });
    this.#uniforms.refresh();
    if (rewritten) {
      this.#pixels.refresh();
    }
    return rewritten;
  }

  /** Draw nothing unless this is true. */
  get visible(): boolean {
    return c.overlayGetInfo(this.scope, this.pointer).visible;
  }

  /** For `foglineLookup`, a red texture of rayCount by rowCount. Always the same array. */
  get pixels(): Uint8Array {
    this.assertAlive();
    return this.#pixels.values;
  }

  /** For `foglineUniforms`. Always the same array. */
  get uniforms(): Float32Array {
    this.assertAlive();
    return this.#uniforms.values;
  }

  /** GLSL ES 3.00 without its #version line. */
  shader(part: ShaderPart): string {
    this.assertAlive();
    return c.overlayShader(this.scope, part);
  }

  /** What the shader gives at a point of the ground. */
  opacity(point: Vec2): number {
    return c.overlayOpacity(this.scope, this.pointer, point);
  }

  /** round(255 * opacity) over an area of the ground, row by row with minZ first. */
  rasteriseGround(area: Rect, width: number, height: number, into?: Uint8Array): Uint8Array {
    const { scope, pointer } = this;
    return takeBytes<'uint8_t'>(
      scope.heap,
      pixelCount(width, height),
      (at) => c.overlayRasteriseGround(scope, pointer, area, width, height, at),
      into,
    );
  }

  /** The same through the frame's camera, top row first. Depth mode needs `depth`, in that order. */
  rasteriseScreen(width: number, height: number, depth?: ArrayLike<number>): Uint8Array {
    const { scope, pointer } = this;
    const count = pixelCount(width, height);
    return takeBytes<'uint8_t'>(scope.heap, count, (at) => {
      const depths = depth ? putFloats(scope.heap, depth, count, 'depth') : NULL;
      c.overlayRasteriseScreen(scope, pointer, depths, width, height, at);
    });
  }
}
