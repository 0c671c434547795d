import type { Size } from "../../core/match.js";
import { NONE, type Obstacles, type Squares } from "../kernels.js";
import { gap, MAX_AREA } from "../torus.js";
import { type Flood, queue } from "./flood.js";

/** In a crowd this large, a few rings of a flood usually find the nearest sooner than trying everyone. */
const LARGE_CROWD = 1024;
const NEARBY = 8;

/** One side of an assignment: who stands where, and who is still free. */
export class Crowd {
  count: number = 0;
  freeCount: number = 0;
  /** How far away the member that was last found is. */
  foundDistance: number = 0;
  readonly squares: Int32Array = new Int32Array(MAX_AREA);
  readonly isFree: Uint8Array = new Uint8Array(MAX_AREA);
  private readonly xs: Uint8Array = new Uint8Array(MAX_AREA);
  private readonly ys: Uint8Array = new Uint8Array(MAX_AREA);
  /** Each square's members, as a list in ascending order. */
  private readonly firstOn: Int32Array = new Int32Array(MAX_AREA);
  private readonly nextOn: Int32Array = new Int32Array(MAX_AREA);

  gather({ width, height }: Size, squares: Squares, blocked: Obstacles): void {
    this.count = squares.length;
    this.freeCount = 0;
    this.squares.set(squares);
    this.firstOn.fill(NONE, 0, width * height);
    for (let member = squares.length - 1; member >= 0; member--) {
      const square = squares[member];
      this.xs[member] = square % width;
      this.ys[member] = square / width;
      this.isFree[member] = +(blocked === null || blocked[square] === 0);
      this.freeCount += this.isFree[member];
      this.nextOn[member] = this.firstOn[square];
      this.firstOn[square] = member;
    }
  }

  remove(member: number): void {
    this.isFree[member] = 0;
    this.freeCount--;
  }

  /** The nearest free member with nothing in the way, the lowest among equals. */
  nearestInOpen({ width, height }: Size, flood: Flood, square: number, limit: number): number {
    const nearby =
      this.count < LARGE_CROWD ? NONE : this.nearestOnFoot(flood, square, Math.min(limit, NEARBY));
    if (nearby !== NONE) return nearby;
    const { xs, ys, isFree, count } = this;
    const x = square % width;
    const y = (square / width) | 0;
    let nearest = NONE;
    let least = limit + 1;
    for (let member = 0; member < count; member++) {
      if (isFree[member] === 0) continue;
      const distance = gap(x, xs[member], width) + gap(y, ys[member], height);
      if (distance >= least) continue;
      least = distance;
      nearest = member;
    }
    this.foundDistance = least;
    return nearest;
  }

  /** The same around obstacles. */
  nearestOnFoot(flood: Flood, square: number, limit: number): number {
    let nearest = NONE;
    flood.seed(square, 0);
    do {
      for (let index = flood.head; index < flood.tail; index++) {
        const member = this.freeOn(queue[index] & 0xffff);
        if (member !== NONE && (nearest === NONE || member < nearest)) nearest = member;
      }
    } while (nearest === NONE && flood.grow(limit));
    this.foundDistance = flood.depth;
    flood.rewind();
    return nearest;
  }

  private freeOn(square: number): number {
    let member = this.firstOn[square];
    while (member !== NONE && this.isFree[member] === 0) {
      member = this.nextOn[member];
      this.firstOn[square] = member;
    }
    return member;
  }
}
