import type { ChampionTurn } from "../parameters.js";

/** Where enemies are, or were when they went out of sight. */
export class Sightings {
  /** The highest number that an enemy has been given. */
  ownerCount: number = 0;
  private readonly turnsSeen: Map<number, number> = new Map();

  update(turn: ChampionTurn): void {
    for (const [square, seenAt] of this.turnsSeen) {
      if (turn.visible.has(square) || turn.number - seenAt > turn.parameters.memoryTurns)
        this.turnsSeen.delete(square);
    }
    for (const { square, owner } of turn.enemyAnts) {
      this.turnsSeen.set(square, turn.number);
      this.ownerCount = Math.max(this.ownerCount, owner);
    }
  }

  squares(): number[] {
    return [...this.turnsSeen.keys()];
  }
}
