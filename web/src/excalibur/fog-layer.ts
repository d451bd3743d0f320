import {
  Actor,
  Canvas,
  CollisionType,
  Color,
  type ExcaliburGraphicsContext,
  ImageFiltering,
  IsometricMap,
} from 'excalibur';
import type { Grid } from '../grid.js';
import type { GridView } from '../grid-view.js';
import type { FogMap } from './maps.js';

export interface FogLayerOptions {
  /** #07101a. Its alpha is that of unseen tiles. */
  color?: Color;
  /** 0.5; the fog over tiles that are explored but out of sight, as a share of that. */
  exploredOpacity?: number;
  /** 0.3 */
  fadeSeconds?: number;
  /** True; false draws each tile with hard edges. */
  smooth?: boolean;
  /** 1,000,000, which is above the tiles and actors of most maps. */
  z?: number;
}

/** Draws a pixel for each tile, stretched over the map: one quad, whatever the map's size. */
export class FogLayer extends Actor {
  readonly #view: GridView;
  readonly #findMap: () => FogMap | undefined;
  readonly #color: Color;
  readonly #smooth: boolean;
  #drawnAt = 0;
  #picture: { canvas: Canvas; image: ImageData } | undefined;

  constructor(grid: Grid, findMap: () => FogMap | undefined, options: FogLayerOptions) {
    const {
      color = Color.fromHex('#07101a'),
      exploredOpacity = 0.5,
      fadeSeconds = 0.3,
      smooth = true,
      z = 1e6,
    } = options;
    super({ name: 'fog', z, collisionType: CollisionType.PreventCollision });
    const shades = [1, exploredOpacity, 0].map((share) => Math.round(255 * color.a * share));
    this.#view = grid.createView({ shades, fadeSeconds, softEdges: smooth, listCells: false });
    this.#findMap = findMap;
    this.#color = color;
    this.#smooth = smooth;
    this.graphics.forceOnScreen = true;
    this.graphics.onPostDraw = (context) => this.#draw(context);
  }

  #createPicture({ columns: width, rows: height }: FogMap): { canvas: Canvas; image: ImageData } {
    const image = new ImageData(width, height);
    const { r, g, b } = this.#color;
    for (let index = 0; index < width * height; index++) {
      image.data.set([r, g, b, this.#view.pixels[index] ?? 0], 4 * index);
    }
    const filtering = this.#smooth ? ImageFiltering.Blended : ImageFiltering.Pixel;
    const draw = (context: CanvasRenderingContext2D): void => context.putImageData(image, 0, 0);
    return { image, canvas: new Canvas({ width, height, filtering, cache: true, draw }) };
  }

  #repaint({ canvas, image }: { canvas: Canvas; image: ImageData }): void {
    const { pixels, pixelRects } = this.#view;
    for (const { column, row, columns, rows } of pixelRects) {
      for (let y = row; y < row + rows; y++) {
        for (let index = y * image.width + column, end = index + columns; index < end; index++) {
          image.data[4 * index + 3] = pixels[index] ?? 0;
        }
      }
    }
    canvas.flagDirty();
  }

  #draw(context: ExcaliburGraphicsContext): void {
    const map = this.#findMap();
    if (!map) {
      return;
    }
    // Not the engine's time, which counts a slow frame as a millisecond and would stall the fade.
    const now = performance.now();
    const dirty = this.#view.update((now - this.#drawnAt) / 1000);
    this.#drawnAt = now;
    if (!this.#picture || this.#view.newMap) {
      this.#picture = this.#createPicture(map);
    } else if (dirty) {
      this.#repaint(this.#picture);
    }
    context.save();
    context.multiply(map.transform.get().matrix);
    if (map instanceof IsometricMap) {
      context.scale(map.tileWidth * Math.SQRT1_2, map.tileHeight * Math.SQRT1_2);
      context.rotate(Math.PI / 4);
    } else {
      context.scale(map.tileWidth, map.tileHeight);
    }
    this.#picture.canvas.draw(context, 0, 0);
    context.restore();
  }
}
