import type { ExpansionRollout, Square } from "halyard/halite1";
import type { Policy } from "../economy.js";
import type { ChampionTurn } from "../parameters.js";

const WIDEST_BREADTH = 20;

/** A policy, played out. */
export interface Outcome extends ExpansionRollout {
  readonly policy: Policy;
  readonly taken: readonly Square[];
  readonly score: number;
}

/** Random weights for tunnels, and mostly a bonus for one rich patch. */
export function randomPolicy(turn: ChampionTurn, home: readonly Square[], plain: Policy): Policy {
  const { random } = turn;
  const returnOf = ({ production, strength }: Square): number =>
    production / (strength + turn.parameters.crossingCost);
  const centre = tournament(7, (): Square => random.pick(home), returnOf);
  const bonus = random.chance(0.6) ? random.between(1.5, 4) : 1;
  return {
    ...plain,
    yields: scaled(turn, home, plain.yields, { centre, radius: random.between(4, 9), factor: bonus }),
    carry: random.between(0.75, 0.95),
    breadth: WIDEST_BREADTH ** random.next(),
  };
}

/** The same policy, with one patch of what it took valued more or less. Early choices matter most. */
export function mutatedPolicy(
  turn: ChampionTurn,
  home: readonly Square[],
  { policy, taken }: Outcome,
): Policy {
  const { random, mySquares } = turn;
  const nearness = (square: Square): number => -turn.distance(square, mySquares[0]);
  const centre = tournament(2, (): Square => random.pick(taken), nearness);
  const patch = { centre, radius: random.between(1, 6), factor: Math.exp(random.between(-1, 1)) };
  return { ...policy, yields: scaled(turn, home, policy.yields, patch) };
}

interface Patch {
  readonly centre: Square;
  readonly radius: number;
  /** At the centre; it fades to 1 at the edge. */
  readonly factor: number;
}

function scaled(
  turn: ChampionTurn,
  home: readonly Square[],
  yields: Float64Array,
  patch: Patch,
): Float64Array {
  const changed = yields.slice();
  for (const square of home) {
    const nearness = 1 - turn.distance(square, patch.centre) / patch.radius;
    if (nearness > 0) changed[square.index] *= 1 + (patch.factor - 1) * nearness;
  }
  return changed;
}

function tournament(count: number, draw: () => Square, scoreOf: (square: Square) => number): Square {
  return Array.from({ length: count }, draw).reduce(
    (best: Square, other: Square): Square => (scoreOf(other) > scoreOf(best) ? other : best),
  );
}
