import { type EnemyMove, RISKS } from "./features.js";

/** The risky moves that a rival made, and how many a random walk would have made in its place. */
interface Tally {
  made: number;
  byChance: number;
}

const SAFE: number = RISKS.indexOf("safe");
/** Even fights show early whether a rival pushes on. Lost fights are rare, but tell the bold from the blind. */
const PRIORS: ReadonlyMap<number, Tally> = new Map([
  [RISKS.indexOf("trade"), { made: 5, byChance: 5 }],
  [RISKS.indexOf("loss"), { made: 6, byChance: 4 }],
]);

/** How readily each rival walks into fights that it cannot win, when it could keep out. */
export class Recklessness {
  /** By owner, and then by risk. */
  private readonly tallies: Map<number, Tally>[] = [];

  /** `posterior` has the probability that each move was the one made. */
  observe(owner: number, moves: readonly EnemyMove[], posterior: readonly number[]): void {
    if (!moves.some(({ risk }: EnemyMove): boolean => risk === SAFE)) return;
    this.tallies[owner] ??= new Map([...PRIORS].map(([risk, prior]) => [risk, { ...prior }]));
    moves.forEach(({ risk }: EnemyMove, index: number): void => {
      const tally = this.tallies[owner].get(risk);
      if (tally === undefined) return;
      tally.made += posterior[index];
      tally.byChance += 1 / moves.length;
    });
  }

  /** 1 for a random walk, less for a rival that gives way, and more for one that comes on regardless. */
  of(owner: number): number {
    const tallies = [...(this.tallies[owner] ?? PRIORS).values()];
    return Math.min(...tallies.map(({ made, byChance }: Tally): number => made / byChance));
  }
}
