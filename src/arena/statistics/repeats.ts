import { pointsAgainst } from "./placings.js";

/**
 * How far a round's games repeat each other. On a symmetric map, deterministic bots may play the same game
 * from every seat, and the round then says no more than one game would.
 */
export class Repeats {
  /** By seed and bots: the places in each game so far, in the order of the bots' numbers. */
  private readonly openRounds: Map<string, number[][]> = new Map();
  /** For two bots, lower number first: the pairs of their games that share a round. Sparse. */
  private readonly comparisons: number[][] = [];
  private halfSquaredDifferences: number = 0;

  add(seed: number, lineup: readonly number[], placesBySeat: readonly number[]): void {
    const bots = [...lineup].sort((one, other) => one - other);
    const places = bots.map((bot) => placesBySeat[lineup.indexOf(bot)]);
    const key = `${seed} ${bots}`;
    const earlierGames = this.openRounds.get(key) ?? [];
    for (const earlier of earlierGames) {
      for (let one = 0; one < bots.length; one++) {
        this.comparisons[bots[one]] ??= [];
        const counts = this.comparisons[bots[one]];
        for (let other = one + 1; other < bots.length; other++) {
          const now = pointsAgainst(places[one], places[other]);
          this.halfSquaredDifferences += (now - pointsAgainst(earlier[one], earlier[other])) ** 2 / 2;
          counts[bots[other]] = (counts[bots[other]] ?? 0) + 1;
        }
      }
    }
    if (earlierGames.length + 1 === bots.length) this.openRounds.delete(key);
    else this.openRounds.set(key, [...earlierGames, places]);
  }

  /** From 0 to 1: how much less a round's results differ than independent games with these chances would. */
  correlation(chanceOf: (bot: number, rival: number) => number): number {
    let expected = 0;
    this.comparisons.forEach((counts, bot) => {
      counts.forEach((count, rival) => {
        expected += count * chanceOf(bot, rival) * chanceOf(rival, bot);
      });
    });
    return expected === 0 ? 0 : Math.max(0, 1 - this.halfSquaredDifferences / expected);
  }
}
