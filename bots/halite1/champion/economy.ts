import type { ExpansionPolicy } from "halyard/halite1";
import type { Board } from "./board.js";
import type { Parameters } from "./parameters.js";

/** What `turn.expand` is told, by the opening or by the state of the game. */
export interface Policy extends ExpansionPolicy {
  readonly costs: Float64Array;
  readonly yields: Float64Array;
}

/** `closed` is 1 on squares that may be neither entered nor counted on. */
export function plainPolicy(parameters: Parameters, board: Board, closed: Uint8Array): Policy {
  const { toll, delay, breachCost, breachRisk } = parameters;
  const { strengths, productions } = board;
  const costs = new Float64Array(board.area);
  for (let square = 0; square < board.area; square++) {
    const strength = board.isEnemy(square) ? breachCost + breachRisk * strengths[square] : strengths[square];
    costs[square] = closed[square] ? Number.POSITIVE_INFINITY : strength + toll + delay * productions[square];
  }
  const { carry, breadth, stepCost, laneCost, regret, reach } = parameters;
  const { gatherRipeness, ripeness, tripRipeness, merging } = parameters;
  const pricing = { costs, yields: new Float64Array(productions), carry, breadth, stepCost, laneCost };
  return { ...pricing, regret, reach, gatherRipeness, ripeness, tripRipeness, merging };
}
