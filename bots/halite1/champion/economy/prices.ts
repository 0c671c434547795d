import type { Field, Square } from "halyard/halite1";
import { type Board, STEPS } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import type { Front, Policy } from "./policy.js";

export interface Target {
  readonly square: number;
  readonly price: number;
}

export interface Prices {
  /** The neutral squares that we could take next, cheapest first. */
  readonly targets: readonly Target[];
  /** For each square, the lowest price of a target or a front with the walk there added. */
  readonly potential: Float64Array;
  /** What entering each square adds to a walk. */
  readonly stepCosts: Float64Array;
}

export function priceLand(turn: ChampionTurn, board: Board, policy: Policy): Prices {
  const { costs, yields } = turn.tunnels({
    costs: captureCosts(turn, board, policy),
    yields: policy.yields,
    carry: policy.carry,
    breadth: policy.breadth,
  });
  const targets: Target[] = [];
  const prices = new Float64Array(board.area);
  for (const square of frontierOf(board, policy)) {
    const price = Math.log(costs[square] / (yields[square] + turn.parameters.leastYield));
    prices[square] = price;
    targets.push({ square, price });
  }
  const sources = targets.map(({ square }: Target): Square => turn.squares[square]);
  const stepCosts = walkingCosts(turn, board, policy);
  const field = turn.costField(sources, stepCosts, { start: ({ index }: Square): number => prices[index] });
  targets.sort((first: Target, second: Target): number => first.price - second.price);
  const potential = distancesIn(turn, field);
  if (policy.fronts.length > 0) addFronts(turn, policy, stepCosts, potential);
  return { targets, potential, stepCosts };
}

/** A front's pull fades ever faster with distance, so that far squares keep mining. */
function addFronts(
  turn: ChampionTurn,
  policy: Policy,
  stepCosts: Float64Array,
  potential: Float64Array,
): void {
  const { warStep, warFading } = turn.parameters;
  const handicaps = new Map(
    policy.fronts.map(({ square, handicap }: Front): [Square, number] => [turn.squares[square], handicap]),
  );
  const start = (square: Square): number => handicaps.get(square) ?? 0;
  const walks = distancesIn(turn, turn.costField([...handicaps.keys()], stepCosts, { start }));
  for (let square = 0; square < potential.length; square++) {
    const walk = walks[square];
    const price = policy.warPrice + walk * (warStep + warFading * Math.max(0, walk));
    if (price < potential[square]) potential[square] = price;
  }
}

function distancesIn({ squares }: ChampionTurn, field: Field): Float64Array {
  const distances = new Float64Array(squares.length);
  for (let square = 0; square < distances.length; square++)
    distances[square] = field.distance(squares[square]);
  return distances;
}

function captureCosts({ parameters }: ChampionTurn, board: Board, { closed }: Policy): Float64Array {
  const { toll, delay, breachCost, breachRisk } = parameters;
  const { strengths, productions } = board;
  const costs = new Float64Array(board.area);
  for (let square = 0; square < board.area; square++) {
    if (closed[square] || board.isMine(square) || board.isGap(square)) {
      costs[square] = Number.POSITIVE_INFINITY;
      continue;
    }
    const strength = board.isEnemy(square) ? breachCost + breachRisk * strengths[square] : strengths[square];
    costs[square] = strength + toll + delay * productions[square];
  }
  return costs;
}

function frontierOf(board: Board, { closed }: Policy): Set<number> {
  const frontier = new Set<number>();
  for (const square of board.mine) {
    for (let step = 1; step < STEPS; step++) {
      const beside = board.next[square * STEPS + step];
      if (board.neutralStrength(beside) > 0 && !closed[beside]) frontier.add(beside);
    }
  }
  return frontier;
}

function walkingCosts({ parameters }: ChampionTurn, board: Board, { closed }: Policy): Float64Array {
  const { stepCost, laneCost } = parameters;
  const costs = new Float64Array(board.area).fill(Number.POSITIVE_INFINITY);
  for (let square = 0; square < board.area; square++) {
    if (board.isMine(square)) {
      costs[square] = stepCost * (1 + laneCost * (board.productions[square] / board.meanProduction - 1));
    } else if (board.isGap(square) && !closed[square]) costs[square] = stepCost;
  }
  return costs;
}

/** The economy's orders, which know nothing of enemy moves. */
export interface Plan extends Prices {
  readonly steps: Uint8Array;
  /** 1 on pieces that a capture counts on, and on the squares that are taken this turn. */
  readonly isClaimed: Uint8Array;
}
