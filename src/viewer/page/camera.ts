import type { Point } from "../../core/annotations.js";
import { type Film, wraps } from "../../core/film.js";
import type { Size } from "../../core/match.js";
import type { Box } from "../../drawing/painter.js";
import { clamp, isNear } from "../../drawing/shapes.js";
import { wrap } from "../../grid/torus.js";

const MARGIN_PIXELS = 12;
const MOST_PIXELS_PER_UNIT = 90;

/** One copy of the map. A map that wraps needs up to four to fill the window. */
export interface Tile {
  /** Where the copy's (0, 0) is on the screen. */
  readonly origin: Point;
  readonly visible: Box;
}

/** What the camera shows, whatever the size of the screen. A zoom of 1 fits the whole map. */
export interface View extends Point {
  readonly zoom: number;
}

/** Turns the map's units into screen pixels and back. */
export class Camera {
  screen: Size = { width: 1, height: 1 };
  private readonly film: Film;
  /** The coordinate of the map's left and top edges. */
  private readonly edge: number;
  private zoom: number = 1;
  private centre: Point = { x: 0, y: 0 };

  constructor(film: Film) {
    this.film = film;
    this.edge = film.isGrid ? -0.5 : 0;
    this.reset();
  }

  /** Pixels for each of the map's units. */
  get scale(): number {
    const across = (this.screen.width - 2 * MARGIN_PIXELS) / this.film.width;
    const down = (this.screen.height - 2 * MARGIN_PIXELS) / this.film.height;
    return Math.max(Math.min(across, down), 0.01) * this.zoom;
  }

  /** Null for the whole map, as the page opens with it. */
  get view(): View | null {
    const { zoom, centre, middle } = this;
    const isHome = zoom === 1 && Math.hypot(centre.x - middle.x, centre.y - middle.y) < 1e-6;
    return isHome ? null : { ...centre, zoom };
  }

  show({ x, y, zoom }: View): void {
    this.zoomBy(zoom / this.zoom);
    this.lookAt({ x, y });
  }

  resize(screen: Size): void {
    this.screen = screen;
    this.lookAt(this.centre);
  }

  reset(): void {
    this.zoom = 1;
    this.centre = this.middle;
  }

  /** Keeps the point under `anchor`, which is in pixels, where it is. */
  zoomBy(factor: number, anchor: Point = { x: this.screen.width / 2, y: this.screen.height / 2 }): void {
    const before = this.unproject(anchor);
    this.zoom = Math.max(1, this.zoom * Math.min(factor, MOST_PIXELS_PER_UNIT / this.scale));
    const after = this.unproject(anchor);
    this.lookAt({ x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y });
  }

  panBy(pixels: Point): void {
    this.lookAt({ x: this.centre.x - pixels.x / this.scale, y: this.centre.y - pixels.y / this.scale });
  }

  /** Moves only if the point is off the screen. */
  reveal(point: Point): void {
    if (!this.tiles().some((tile: Tile): boolean => isNear(tile.visible, point, 0))) this.lookAt(point);
  }

  /** The point of the map under a pixel, or null outside the map. */
  pointAt(pixel: Point): Point | null {
    const point = this.unproject(pixel);
    return isNear(this.window(), point, 0) ? this.onMap(point) : null;
  }

  tiles(): Tile[] {
    const { edge, scale, centre, screen } = this;
    const { width, height } = this.film;
    const window = this.window();
    const shifts = wraps(this.film) ? [-1, 0, 1] : [0];
    const tileAt = (shiftX: number, shiftY: number): Tile => ({
      origin: {
        x: screen.width / 2 + (shiftX - centre.x) * scale,
        y: screen.height / 2 + (shiftY - centre.y) * scale,
      },
      visible: {
        left: Math.max(window.left - shiftX, edge),
        top: Math.max(window.top - shiftY, edge),
        right: Math.min(window.right - shiftX, edge + width),
        bottom: Math.min(window.bottom - shiftY, edge + height),
      },
    });
    return shifts
      .flatMap((y: number): Tile[] => shifts.map((x: number): Tile => tileAt(x * width, y * height)))
      .filter(
        ({ visible }: Tile): boolean =>
          Math.min(visible.right - visible.left, visible.bottom - visible.top) > 1e-6,
      );
  }

  /** The size in pixels of the part of the screen that shows the map. It is always centred. */
  windowSize(): Size {
    return {
      width: Math.min(this.screen.width, this.film.width * this.scale),
      height: Math.min(this.screen.height, this.film.height * this.scale),
    };
  }

  private get middle(): Point {
    return { x: this.edge + this.film.width / 2, y: this.edge + this.film.height / 2 };
  }

  private window(): Box {
    const { width, height } = this.windowSize();
    const [halfWidth, halfHeight] = [width / this.scale / 2, height / this.scale / 2];
    const { x, y } = this.centre;
    return { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
  }

  lookAt({ x, y }: Point): void {
    const { edge } = this;
    const { width, height } = this.film;
    const { left, top, right, bottom } = this.window();
    const [halfWidth, halfHeight] = [(right - left) / 2, (bottom - top) / 2];
    this.centre = wraps(this.film)
      ? this.onMap({ x, y })
      : {
          x: edge + clamp(x - edge, halfWidth, width - halfWidth),
          y: edge + clamp(y - edge, halfHeight, height - halfHeight),
        };
  }

  private onMap({ x, y }: Point): Point {
    const { edge, film } = this;
    return { x: edge + wrap(x - edge, film.width), y: edge + wrap(y - edge, film.height) };
  }

  private unproject({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.screen.width / 2) / this.scale,
      y: this.centre.y + (y - this.screen.height / 2) / this.scale,
    };
  }
}
