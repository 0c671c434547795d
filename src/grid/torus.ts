import { InputError } from "../core/errors.js";
import type { Size } from "../core/match.js";

/** The longest side of a map that the kernels take. */
export const MAX_SIDE = 256;
/** Also the most squares that one list may hold. */
export const MAX_AREA: number = MAX_SIDE * MAX_SIDE;

/** Still, north, east, south, west. A set of steps has the bit `1 << step` for each. */
export type Step = 0 | 1 | 2 | 3 | 4;

export const STILL = 0;
export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 3;
export const WEST = 4;
export const MOVES: readonly Step[] = [NORTH, EAST, SOUTH, WEST];

/** For each move ahead: with the right-hand side first, and with the left. */
const FRAMES: readonly (readonly Step[])[] = MOVES.flatMap((ahead: Step): (readonly Step[])[] => {
  const [right, behind, left] = [0, 1, 2].map((turns: number): Step => MOVES[(ahead + turns) % 4]);
  return [
    Object.freeze([STILL, ahead, right, left, behind]),
    Object.freeze([STILL, ahead, left, right, behind]),
  ];
});

/** The remainder that is never negative. */
export function wrap(value: number, size: number): number {
  return value >= 0 && value < size ? value : ((value % size) + size) % size;
}

/** How far apart two coordinates are, the short way round. */
export function gap(from: number, to: number, size: number): number {
  const direct = Math.abs(from - to);
  return Math.min(direct, size - direct);
}

/** A map whose edges wrap. Its squares are numbered row by row: `y * width + x`. */
export class Torus implements Size {
  readonly width: number;
  readonly height: number;
  readonly area: number;

  constructor({ width, height }: Size) {
    const fits = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;
    if (!fits(width) || !fits(height)) {
      throw new InputError(`a map's sides must be from 1 to ${MAX_SIDE} squares, not ${width}x${height}`);
    }
    this.width = width;
    this.height = height;
    this.area = width * height;
  }

  /** Coordinates beyond an edge wrap round. */
  square(x: number, y: number): number {
    return wrap(y, this.height) * this.width + wrap(x, this.width);
  }

  x(square: number): number {
    return square % this.width;
  }

  y(square: number): number {
    return (square / this.width) | 0;
  }

  neighbour(square: number, step: Step): number {
    const { width, area } = this;
    if (step === NORTH) return square < width ? square - width + area : square - width;
    if (step === SOUTH) return square + width >= area ? square + width - area : square + width;
    if (step === EAST) return square % width === width - 1 ? square + 1 - width : square + 1;
    if (step === WEST) return square % width === 0 ? square - 1 + width : square - 1;
    return square;
  }

  /** In steps, with nothing in the way. */
  distance(from: number, to: number): number {
    return gap(this.x(from), this.x(to), this.width) + gap(this.y(from), this.y(to), this.height);
  }

  /** The square of the straight-line distance. */
  distance2(from: number, to: number): number {
    const across = gap(this.x(from), this.x(to), this.width);
    const down = gap(this.y(from), this.y(to), this.height);
    return across * across + down * down;
  }

  /** Every step that shortens `distance`, in the order north, east, south, west. */
  stepsTowards(from: number, to: number): Step[] {
    const down = wrap(this.y(to) - this.y(from), this.height);
    const right = wrap(this.x(to) - this.x(from), this.width);
    const steps: Step[] = [];
    if (2 * down >= this.height) steps.push(NORTH);
    if (right > 0 && 2 * right <= this.width) steps.push(EAST);
    if (down > 0 && 2 * down <= this.height) steps.push(SOUTH);
    if (2 * right >= this.width) steps.push(WEST);
    return steps;
  }

  /**
   * The steps as seen by a unit that faces its cheapest move: still, ahead, the cheaper side, the other, behind.
   * `costs` is by step. Ties go to the first move from north, and to the right.
   */
  facing(costs: ArrayLike<number>): readonly Step[] {
    let ahead = NORTH;
    for (let step = EAST; step <= WEST; step++) if (costs[step] < costs[ahead]) ahead = step;
    const frame = 2 * (ahead - NORTH);
    return FRAMES[frame + Number(costs[FRAMES[frame][3]] < costs[FRAMES[frame][2]])];
  }
}
