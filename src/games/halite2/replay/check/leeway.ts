import type { Accident } from "../../../../core/replay.js";
import type { Recording } from "../format.js";
import type { OlderRule } from "./older-rules.js";

export type AccidentName =
  | "rounding"
  | "close call"
  | "docking order"
  | "event order"
  | "order of a damage sum"
  | "lot between tied players"
  | OlderRule;

/** As a share of the map's longer side. It covers a file with 15 digits, and the last bits of any sine. */
const ROUNDING = 2e-14;

/** How far a check may bend to a record, and where it has. */
export class Leeway {
  turn: number = 0;
  /** The most by which a coordinate may be off. */
  readonly tolerance: number;
  /** A distance this near to a limit may count as on either side of it. */
  readonly margin: number;
  /** By player: how much of its credit for damage hangs on the order of simultaneous collisions. */
  readonly doubtfulCredit: number[];
  private readonly turnsByName: Map<AccidentName, Set<number>> = new Map();

  /** Up to `firstInexactTurn` the game is known to play exactly, so nothing there is an accident. */
  constructor(
    private readonly recording: Recording,
    private readonly enginesRules: readonly OlderRule[],
    private readonly firstInexactTurn: number,
  ) {
    const { width, height, num_players } = recording;
    this.tolerance = ROUNDING * Math.max(width, height);
    this.margin = 10 * this.tolerance;
    this.doubtfulCredit = new Array(num_players).fill(0);
  }

  /** Those in force in this turn. */
  get olderRules(): readonly OlderRule[] {
    return this.turn < (this.recording.older_rules_before ?? Number.POSITIVE_INFINITY)
      ? this.enginesRules
      : [];
  }

  note(name: AccidentName): void {
    if (this.turn < this.firstInexactTurn) return;
    this.turnsByName.set(name, (this.turnsByName.get(name) ?? new Set<number>()).add(this.turn));
  }

  /** Following the record's order of events needs no allowance, so it is what remains when a turn shows no other. */
  endTurn(): void {
    if (this.turn === this.firstInexactTurn && this.turnsByName.size === 0) this.note("event order");
  }

  accidents(): Accident[] {
    return Array.from(this.turnsByName, ([name, turns]): Accident => {
      const [firstTurn] = turns;
      return { name, firstTurn, turns: turns.size };
    });
  }
}
