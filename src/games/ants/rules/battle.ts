import { coverings, Disc } from "../map/disc.js";
import type { Board } from "./board.js";
import type { Ant } from "./pieces.js";
import { SquareSet, type Stencil } from "./square-set.js";

/** The contest's battle rule, "focus". */
export class Battle {
  private readonly board: Board;
  private readonly range: Disc;
  private readonly coverings: Float64Array;
  private readonly stencil: Stencil;
  private readonly threatened: SquareSet;

  constructor(board: Board, attackRadius2: number) {
    this.board = board;
    this.range = new Disc(board.torus, attackRadius2);
    this.coverings = coverings(board.torus, attackRadius2);
    this.stencil = SquareSet.stencilOf(board.torus, this.range);
    this.threatened = new SquareSet(board.torus);
  }

  /** An ant dies if some enemy in range has no more enemies to face than it has. */
  fight(): void {
    const enemiesOf = this.findFights();
    const faced = new Map<Ant, number>();
    for (const [ant, enemies] of enemiesOf) faced.set(ant, this.countFaced(ant, enemies));
    const losers = new Set<Ant>();
    for (const [ant, enemies] of enemiesOf) {
      const count = faced.get(ant) as number;
      if (enemies.some((enemy: Ant): boolean => (faced.get(enemy) as number) <= count)) losers.add(ant);
    }
    this.board.kill(losers);
  }

  /** On a narrow board an enemy can be in range both ways round, and the official engine then counts it for each. */
  private countFaced({ square }: Ant, enemies: readonly Ant[]): number {
    const { torus } = this.board;
    let count = 0;
    for (const enemy of enemies) {
      count += this.coverings[torus.shift(enemy.square, -torus.y(square), -torus.x(square))];
    }
    return count;
  }

  /** Few ants are in any fight, so a bitboard picks them out before their surroundings are searched. */
  private findFights(): Map<Ant, Ant[]> {
    const { board, threatened } = this;
    const enemiesOf = new Map<Ant, Ant[]>();
    for (const { id } of board.players) {
      threatened.clear();
      for (const ant of board.livingAnts) if (ant.owner === id) threatened.stamp(this.stencil, ant.square);
      for (const square of threatened.sharedWith(board.antSquares)) {
        const ant = board.antAt[square] as Ant;
        if (ant.owner === id || enemiesOf.has(ant)) continue;
        const inRange = board.antsWithin(this.range, square);
        enemiesOf.set(
          ant,
          inRange.filter((other: Ant): boolean => other.owner !== ant.owner),
        );
      }
    }
    return enemiesOf;
  }
}
