import type { Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";

/** Counts each player's ships, dead ones included, since ships built decide a game that nobody finishes. */
export class TieBreak {
  private readonly seen: Set<number>[];

  constructor(playerCount: number) {
    this.seen = Array.from({ length: playerCount }, (): Set<number> => new Set());
  }

  observe(turn: ChampionTurn): void {
    for (const { owner, id } of turn.ships) this.seen[owner].add(id);
  }

  hasBuiltMore(turn: ChampionTurn, rival: number): boolean {
    return this.seen[turn.me].size > this.seen[rival].size;
  }

  /** Above 0 if we would outrank the rival were the game to end now. Health left stands in for damage dealt. */
  lead(turn: ChampionTurn, rival: number): number {
    const healthOf = (player: number): number =>
      turn.ships.reduce(
        (sum: number, { owner, health }: Ship): number => sum + (owner === player ? health : 0),
        0,
      );
    return this.seen[turn.me].size - this.seen[rival].size || healthOf(turn.me) - healthOf(rival);
  }
}
