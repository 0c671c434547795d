import type { View } from "halyard/ants/env";
import { STEPS } from "./survey.js";

export const COMBAT_COLUMNS = 6;

/** Under the focus rule an ant lives if it has fewer enemies in range than each of those has. These count both. */
export class Combat {
  /** By square: how many enemies have it in range now, and could after a step. */
  private readonly pressure: Int32Array;
  private readonly threat: Int32Array;
  /** By square: how many of our ants could have it in range after a step. */
  private readonly support: Int32Array;

  constructor(
    private readonly view: View,
    ants: readonly number[],
  ) {
    const { grid, settings } = view;
    const enemies = view.squaresOf(view.enemyAnts);
    const radius2 = settings.attackRadius2;
    this.pressure = grid.coverage(enemies, { radius2 });
    this.threat = grid.coverage(enemies, { radius2, steps: 1 });
    this.support = grid.coverage(ants, { radius2, steps: 1 });
  }

  /** Writes `COMBAT_COLUMNS` features of ending the turn on `square`. All are 0 where no enemy can reach. */
  describe(square: number, features: Float32Array, column: number): void {
    const { view, support } = this;
    const threat = this.threat[square];
    if (threat === 0) return;
    const { grid, water, settings } = view;
    // The fewest of our ants that an enemy in range could face: if it stays, and wherever it steps.
    let ifStill = Number.POSITIVE_INFINITY;
    let atWorst = Number.POSITIVE_INFINITY;
    for (const enemy of view.enemyAnts) {
      if (Math.sqrt(grid.distance2(enemy.square, square)) > Math.sqrt(settings.attackRadius2) + 1) continue;
      for (const step of STEPS) {
        const place = grid.neighbour(enemy.square, step);
        if (water[place] !== 0 || grid.distance2(place, square) > settings.attackRadius2) continue;
        atWorst = Math.min(atWorst, support[place]);
        if (step === 0) ifStill = Math.min(ifStill, support[place]);
      }
    }
    if (atWorst === Number.POSITIVE_INFINITY) return;
    const pressure = this.pressure[square];
    features[column] = 1;
    features[column + 1] = Math.min(threat, 6) / 3;
    features[column + 2] = Math.min(pressure, 4) / 2;
    features[column + 3] = Math.max(-3, Math.min(3, atWorst - threat)) / 2;
    features[column + 4] = Number(atWorst > threat);
    features[column + 5] = pressure > 0 ? Math.max(-3, Math.min(3, ifStill - pressure)) / 2 : 0;
  }
}
