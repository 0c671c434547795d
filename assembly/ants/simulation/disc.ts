import { reserve } from "../../shared/memory";
import { HEIGHT, MAX_SQUARES, WIDTH } from "./layout";

export function reachOf(radius2: i32): i32 {
  return i32(Math.sqrt(f64(radius2)));
}

function modulo(value: i32, size: i32): i32 {
  return ((value % size) + size) % size;
}

/** The offsets within a squared radius on a board, each once, kept until another board or radius is asked for. */
export class Disc {
  size: i32 = 0;
  private width: i32 = 0;
  private height: i32 = 0;
  private radius2: i32 = -1;

  constructor(
    private readonly rights: StaticArray<i32>,
    private readonly downs: StaticArray<i32>,
    /** How often the disc covers the offset, which is more than once where it wraps round a narrow board. */
    readonly coverings: StaticArray<f64>,
  ) {}

  fit(state: StaticArray<i32>, radius2: i32): void {
    const width = state[WIDTH];
    const height = state[HEIGHT];
    if (radius2 === this.radius2 && width === this.width && height === this.height) return;
    this.radius2 = -1;
    this.width = width;
    this.height = height;
    this.size = 0;
    const reach = reachOf(radius2);
    for (let top = -reach; top <= min(reach, height - 1 - reach); top++) {
      for (let left = -reach; left <= min(reach, width - 1 - reach); left++) this.add(left, top, radius2);
    }
    this.radius2 = radius2;
  }

  squareAt(index: i32, column: i32, row: i32): i32 {
    const x = column + this.rights[index];
    const y = row + this.downs[index];
    return (y < this.height ? y : y - this.height) * this.width + (x < this.width ? x : x - this.width);
  }

  private add(left: i32, top: i32, radius2: i32): void {
    const reach = reachOf(radius2);
    const right = modulo(left, this.width);
    const width = f64(this.width);
    let covering: f64 = 0;
    for (let row = top; row <= reach; row += this.height) {
      const half = reachOf(radius2 - row * row);
      covering += Math.floor(f64(half - right) / width) + Math.floor(f64(half + right) / width) + 1;
    }
    if (covering === 0) return;
    this.rights[this.size] = right;
    this.downs[this.size] = modulo(top, this.height);
    this.coverings[this.size] = covering;
    this.size++;
  }
}

export const attackDisc: Disc = new Disc(
  reserve<i32>(MAX_SQUARES),
  reserve<i32>(MAX_SQUARES),
  reserve<f64>(MAX_SQUARES),
);
export const gatherDisc: Disc = new Disc(
  reserve<i32>(MAX_SQUARES),
  reserve<i32>(MAX_SQUARES),
  reserve<f64>(MAX_SQUARES),
);
