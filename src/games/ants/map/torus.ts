import { MOVES, Torus } from "../../../grid/torus.js";

/** The shared torus, addressed by row and column as Ants is. */
export class AntsTorus extends Torus {
  /** Wraps around both edges. */
  at(row: number, col: number): number {
    return this.square(col, row);
  }

  shift(square: number, rows: number, cols: number): number {
    return this.at(this.y(square) + rows, this.x(square) + cols);
  }

  /** Every square that a walk from the sources reaches, nearest first, with the square it was entered from. */
  flood(sources: Iterable<number>, mayEnter: (square: number) => boolean): Map<number, number> {
    const enteredFrom = new Map<number, number>();
    for (const source of sources) enteredFrom.set(source, source);
    for (const square of enteredFrom.keys()) {
      for (const step of MOVES) {
        const next = this.neighbour(square, step);
        if (!enteredFrom.has(next) && mayEnter(next)) enteredFrom.set(next, square);
      }
    }
    return enteredFrom;
  }
}
