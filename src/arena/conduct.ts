import type { SeatOutcome } from "./pool/job.js";

/** Something that went wrong, and the first game in which it did. */
export interface Incidents {
  readonly games: number;
  readonly first: { readonly seed: number; readonly seat: number; readonly text: string } | null;
}

export interface ConductReport {
  readonly games: number;
  readonly meanRank: number | null;
  readonly meanTurnMs: number;
  readonly maxTurnMs: number;
  readonly ejections: Incidents;
  /** Games in which the bot threw or met its deadline, but stayed in. */
  readonly warnings: Incidents;
}

const NO_INCIDENTS: Incidents = { games: 0, first: null };

/** How one bot has behaved, apart from whom it beat. */
export class Conduct {
  private games: number = 0;
  private placeSum: number = 0;
  private turns: number = 0;
  private totalMs: number = 0;
  private maxMs: number = 0;
  private ejections: Incidents = NO_INCIDENTS;
  private warnings: Incidents = NO_INCIDENTS;

  add(seed: number, seat: number, outcome: SeatOutcome, place: number): void {
    this.games++;
    this.placeSum += place;
    this.turns += outcome.turns;
    this.totalMs += outcome.turns * outcome.meanMs;
    this.maxMs = Math.max(this.maxMs, outcome.maxMs);
    const oneMore = ({ games, first }: Incidents, text: string): Incidents => ({
      games: games + 1,
      first: first ?? { seed, seat, text: text.trimEnd() },
    });
    if (outcome.ejected !== null) {
      this.ejections = oneMore(this.ejections, `${outcome.ejected}\n${outcome.stderrTail ?? ""}`);
    } else if (outcome.warning !== null) this.warnings = oneMore(this.warnings, outcome.warning);
  }

  report(): ConductReport {
    const { games, ejections, warnings } = this;
    const meanRank = games === 0 ? null : this.placeSum / games;
    const meanTurnMs = this.totalMs / Math.max(this.turns, 1);
    return { games, meanRank, meanTurnMs, maxTurnMs: this.maxMs, ejections, warnings };
  }
}
