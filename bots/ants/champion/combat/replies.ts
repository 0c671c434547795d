import type { ChampionTurn } from "../parameters.js";
import type { Forecast } from "./forecaster.js";

const REPLY_COUNT = 32;

/**
 * For each foe, its step in each reply. Enemies tend to charge or give way together, so a reply takes
 * them all at about the same point between their most timid move and their boldest.
 */
export function sampleReplies(turn: ChampionTurn, forecasts: readonly Forecast[]): Uint8Array[] {
  const { random, parameters } = turn;
  /** By square: the replies in which an enemy already ends there. */
  const taken: Map<number, number> = new Map();
  return forecasts.map(({ options, chances }: Forecast): Uint8Array => {
    const order = [...options.keys()].sort(
      (first: number, second: number): number => options[first].boldness - options[second].boldness,
    );
    const takenIn = order.map((index: number): number => taken.get(options[index].end) ?? 0);
    const steps = new Uint8Array(REPLY_COUNT);
    for (let reply = 0; reply < REPLY_COUNT; reply++) {
      let total = 0;
      for (let rank = 0; rank < order.length; rank++)
        if (!((takenIn[rank] >> reply) & 1)) total += chances[order[rank]];
      const mood = random.chance(parameters.disunity) ? random.next() : (reply + random.next()) / REPLY_COUNT;
      let left = Math.min(0.9999, mood * (1 + parameters.doubt)) * total;
      for (let rank = 0; rank < order.length; rank++) {
        if ((takenIn[rank] >> reply) & 1) continue;
        left -= chances[order[rank]];
        if (left > 0) continue;
        steps[reply] = options[order[rank]].step;
        takenIn[rank] |= 1 << reply;
        break;
      }
    }
    for (const [rank, index] of order.entries()) taken.set(options[index].end, takenIn[rank]);
    return steps;
  });
}
