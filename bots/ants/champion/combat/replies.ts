import type { ChampionTurn } from "../parameters.js";
import type { AntForecast } from "./forecaster.js";

const REPLY_COUNT = 32;

/**
 * For each foe, its step in each reply. Enemies tend to charge or give way together, so a reply takes
 * them all at about the same quantile between their most timid move and their boldest.
 */
export function sampleReplies(turn: ChampionTurn, forecasts: readonly AntForecast[]): Uint8Array[] {
  const { random, parameters } = turn;
  /** By square: the replies in which an enemy already ends there. */
  const taken: Map<number, number> = new Map();
  return forecasts.map(({ moves, probabilities }: AntForecast): Uint8Array => {
    const order = [...moves.keys()].sort(
      (first: number, second: number): number => moves[first].aggression - moves[second].aggression,
    );
    const takenIn = order.map((index: number): number => taken.get(moves[index].end) ?? 0);
    const steps = new Uint8Array(REPLY_COUNT);
    for (let reply = 0; reply < REPLY_COUNT; reply++) {
      let total = 0;
      for (let rank = 0; rank < order.length; rank++)
        if (!((takenIn[rank] >> reply) & 1)) total += probabilities[order[rank]];
      const quantile = random.chance(parameters.disunity)
        ? random.next()
        : (reply + random.next()) / REPLY_COUNT;
      let left = Math.min(0.9999, quantile * (1 + parameters.doubt)) * total;
      for (let rank = 0; rank < order.length; rank++) {
        if ((takenIn[rank] >> reply) & 1) continue;
        left -= probabilities[order[rank]];
        if (left > 0) continue;
        steps[reply] = moves[order[rank]].step;
        takenIn[rank] |= 1 << reply;
        break;
      }
    }
    for (const [rank, index] of order.entries()) taken.set(moves[index].end, takenIn[rank]);
    return steps;
  });
}
