import type { AntsTorus } from "./torus.js";

/** One row of a disc, as offsets from its centre. */
interface Chord {
  readonly row: number;
  readonly firstCol: number;
  readonly length: number;
}

/** The squares within a squared radius of any centre, each once even where the disc overlaps itself. */
export class Disc {
  private readonly chords: Chord[] = [];
  private readonly torus: AntsTorus;
  private readonly squares: Int32Array;

  constructor(torus: AntsTorus, radius2: number) {
    this.torus = torus;
    const reach = Math.floor(Math.sqrt(radius2));
    const height = Math.min(2 * reach + 1, torus.height);
    let area = 0;
    for (let index = 0; index < height; index++) {
      const row = index - (height >> 1);
      const length = Math.min(2 * Math.floor(Math.sqrt(radius2 - row * row)) + 1, torus.width);
      this.chords.push({ row, firstCol: 0 - (length >> 1), length });
      area += length;
    }
    this.squares = new Int32Array(area);
  }

  /** The centre is included. The next call overwrites the result. */
  around(centre: number): Int32Array {
    const { torus, squares } = this;
    const row = torus.y(centre);
    const col = torus.x(centre);
    let count = 0;
    for (const chord of this.chords) {
      const rowStart = torus.at(row + chord.row, 0);
      let next = torus.at(0, col + chord.firstCol);
      for (let left = chord.length; left > 0; left--) {
        squares[count++] = rowStart + next;
        next = next + 1 === torus.width ? 0 : next + 1;
      }
    }
    return squares;
  }
}
