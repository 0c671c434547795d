import { addressOf, fillBytes, loadVector, reserve } from "../shared/memory";
import { bytesIn } from "./buffers";
import { depth, grow, queue, rewind, ringEnd, ringStart, seed } from "./flood";
import { columnOf, gap, MAX_AREA, mapArea, mapHeight, mapWidth, NONE, rowOf } from "./torus";

/** Farther than any two squares are apart. */
const OUT_OF_REACH: i32 = 1024;

/** In a crowd this large, a few rings of a flood usually find the nearest sooner than trying everyone. */
const LARGE_CROWD: i32 = 1024;
const NEARBY: i32 = 8;

function gaps(coordinates: v128, from: v128, size: v128): v128 {
  const direct = i32x4.abs(i32x4.sub(coordinates, from));
  return i32x4.min_s(direct, i32x4.sub(size, direct));
}

function lowestLane(vector: v128): i32 {
  const halves = i32x4.min_s(vector, v128.shuffle<i32>(vector, vector, 2, 3, 0, 1));
  return min(i32x4.extract_lane(halves, 0), i32x4.extract_lane(halves, 1));
}

/** One side of an assignment: who stands where, and who is still free. */
export class Crowd {
  count: i32 = 0;
  freeCount: i32 = 0;
  /** How far away the member that was last found is. */
  foundDistance: i32 = 0;
  readonly squares: StaticArray<i32>;
  /** A free member's own index; for any other, so much more that it is never the nearest. */
  private readonly ranks: StaticArray<i32> = reserve<i32>(MAX_AREA);
  private readonly xs: StaticArray<i32> = reserve<i32>(MAX_AREA);
  private readonly ys: StaticArray<i32> = reserve<i32>(MAX_AREA);
  /** Each square's members, as a list in ascending order. */
  private readonly firstOn: StaticArray<i32> = reserve<i32>(MAX_AREA);
  private readonly nextOn: StaticArray<i32> = reserve<i32>(MAX_AREA);

  constructor(squares: StaticArray<i32>) {
    this.squares = squares;
  }

  gather(count: i32): void {
    this.count = count;
    this.freeCount = count;
    fillBytes<i32>(this.firstOn, mapArea, 0xff);
    for (let member = count - 1; member >= 0; member--) {
      const square = this.squares[member];
      this.xs[member] = columnOf(square);
      this.ys[member] = rowOf(square);
      this.ranks[member] = member;
      if (bytesIn[square] !== 0) this.remove(member);
      this.nextOn[member] = this.firstOn[square];
      this.firstOn[square] = member;
    }
    if (ASC_FEATURE_SIMD) {
      // The last vector runs past the end.
      v128.store(addressOf<i32>(this.ranks, count), i32x4.splat(OUT_OF_REACH << 16));
      v128.store(addressOf<i32>(this.xs, count), i32x4.splat(0));
      v128.store(addressOf<i32>(this.ys, count), i32x4.splat(0));
    }
  }

  isFree(member: i32): bool {
    return this.ranks[member] === member;
  }

  remove(member: i32): void {
    this.ranks[member] = OUT_OF_REACH << 16;
    this.freeCount--;
  }

  /** The nearest free member with nothing in the way, the lowest among equals. */
  nearestInOpen(square: i32, limit: i32): i32 {
    const nearby = this.count < LARGE_CROWD ? NONE : this.nearestOnFoot(square, min(limit, NEARBY));
    if (nearby !== NONE) return nearby;
    const best = ASC_FEATURE_SIMD ? this.leastOfVectors(square) : this.least(square);
    this.foundDistance = best >> 16;
    return this.foundDistance > min(limit, OUT_OF_REACH - 1) ? NONE : best & 0xffff;
  }

  private leastOfVectors(square: i32): i32 {
    const xs = this.xs;
    const ys = this.ys;
    const ranks = this.ranks;
    const x = i32x4.splat(columnOf(square));
    const y = i32x4.splat(rowOf(square));
    const width = i32x4.splat(mapWidth);
    const height = i32x4.splat(mapHeight);
    let least = i32x4.splat(OUT_OF_REACH << 16);
    for (let member = 0, count = this.count; member < count; member += 4) {
      const across = inline.always(gaps(loadVector<i32>(xs, member), x, width));
      const down = inline.always(gaps(loadVector<i32>(ys, member), y, height));
      least = i32x4.min_s(
        least,
        i32x4.add(i32x4.shl(i32x4.add(across, down), 16), loadVector<i32>(ranks, member)),
      );
    }
    return lowestLane(least);
  }

  /** The least `distance << 16 | rank` of all the members. */
  private least(square: i32): i32 {
    const xs = this.xs;
    const ys = this.ys;
    const ranks = this.ranks;
    const x = columnOf(square);
    const y = rowOf(square);
    const width = mapWidth;
    const height = mapHeight;
    let least = OUT_OF_REACH << 16;
    for (let member = 0, count = this.count; member < count; member++) {
      if (ranks[member] !== member) continue;
      const key = ((gap(x, xs[member], width) + gap(y, ys[member], height)) << 16) | member;
      if (key < least) least = key;
    }
    return least;
  }

  /** The same around obstacles. */
  nearestOnFoot(square: i32, limit: i32): i32 {
    let nearest = NONE;
    seed(square, 0);
    do {
      for (let index = ringStart; index < ringEnd; index++) {
        const member = inline.always(this.freeOn(queue[index] & 0xffff));
        if (member !== NONE && (nearest === NONE || member < nearest)) nearest = member;
      }
    } while (nearest === NONE && grow(limit));
    this.foundDistance = depth;
    rewind();
    return nearest;
  }

  private freeOn(square: i32): i32 {
    let member = this.firstOn[square];
    while (member !== NONE && !this.isFree(member)) {
      member = this.nextOn[member];
      this.firstOn[square] = member;
    }
    return member;
  }
}
