import type { Board } from "./board.js";
import type { OlderRules } from "./older-rules.js";
import { type Ant, type Hill, isAlive, type Player } from "./pieces.js";
import { canClimb } from "./scoring.js";

/** A game ends once one contestant has held `share` of the population for `turns` turns. */
export interface CutoffSettings {
  readonly turns: number;
  readonly share: number;
}

export const CONTEST_CUTOFF: CutoffSettings = { turns: 150, share: 0.85 };
export const NO_CUTOFF: CutoffSettings = { ...CONTEST_CUTOFF, turns: Number.POSITIVE_INFINITY };

/** The two endings that the settings govern. */
export const NOT_GATHERING = "food not being gathered";
export const NOT_RAZING = "ants not razing hills";

/** Decides when a game ends early. */
export class Cutoff {
  /** A player's number, or the food on the board. */
  leader: number | "food" | null = null;
  counter: number = 0;
  private readonly board: Board;
  private readonly settings: CutoffSettings;
  private readonly heedsSieges: boolean;

  constructor(board: Board, settings: CutoffSettings, older: OlderRules = {}) {
    this.heedsSieges = !older.ignoresSieges;
    this.board = board;
    this.settings = settings;
  }

  /** Call at the end of each turn, with the hills that stood at its start. */
  update(hillsBefore: readonly Hill[]): void {
    if (this.board.standingHills.length < hillsBefore.length) this.counter = 0;
    const leader = this.findLeader();
    if (leader === null) this.counter = 0;
    else if (leader !== this.leader) this.counter = 1;
    else if (!hillsBefore.some((hill: Hill): boolean => this.isUnderSiege(hill))) this.counter++;
    this.leader = leader;
  }

  /** The official words for why the game is over, or null if it is not. */
  reason(): string | null {
    const { board } = this;
    const aliveCount = board.players.filter(isAlive).length;
    if (aliveCount === 0) return "extermination";
    if (aliveCount === 1) return "lone survivor";
    if (this.counter >= this.settings.turns) {
      return this.leader === "food" ? NOT_GATHERING : NOT_RAZING;
    }
    return board.players.some((player: Player): boolean => canClimb(board, player))
      ? null
      : "rank stabilized";
  }

  private isUnderSiege({ owner, square }: Hill): boolean {
    if (!this.heedsSieges || owner === this.leader) return false;
    return this.board.deadAnts.some((ant: Ant): boolean => ant.square === square);
  }

  private findLeader(): number | "food" | null {
    const { board } = this;
    // The official engine counts a hive once for each hill.
    const populations = board.players.map(
      (player: Player): number => player.antCount + player.hive * board.hillsOf(player).length,
    );
    populations.push(board.foodAt.size);
    const total = populations.reduce((sum: number, population: number): number => sum + population);
    const leader = populations.findIndex((size: number): boolean => size >= total * this.settings.share);
    if (leader < 0) return null;
    return leader === board.players.length ? "food" : leader;
  }
}
