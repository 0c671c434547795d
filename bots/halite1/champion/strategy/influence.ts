import type { Board } from "../board.js";
import type { ChampionTurn } from "../parameters.js";

const INFLUENCE_ROUNDS = 16;

function spread(turn: ChampionTurn, layer: ArrayLike<number>): Float64Array {
  return turn.influence(layer, { decay: turn.parameters.influenceDecay, rounds: INFLUENCE_ROUNDS });
}

/** Each square's production with its surroundings', beside the map's mean. */
export function richnessOf(turn: ChampionTurn, board: Board): Float64Array {
  const richness = spread(turn, board.productions);
  const mean = Math.max(
    1,
    richness.reduce((sum: number, each: number): number => sum + each, 0) / board.area,
  );
  return richness.map((each: number): number => each / mean);
}

/** From -1, where all the strength nearby is ours, to 1, where it is all the enemy's. */
export function threatsOf(turn: ChampionTurn, board: Board): Float64Array {
  const [ourPieces, theirPieces] = [new Float64Array(board.area), new Float64Array(board.area)];
  for (let square = 0; square < board.area; square++) {
    if (board.isMine(square)) ourPieces[square] = board.strengths[square];
    else if (board.isEnemy(square)) theirPieces[square] = board.strengths[square];
  }
  const ours = spread(turn, ourPieces);
  const threats = spread(turn, theirPieces);
  for (let square = 0; square < board.area; square++) {
    threats[square] =
      (threats[square] - ours[square]) / (threats[square] + ours[square] + turn.parameters.threatDamping);
  }
  return threats;
}

/** The price of land on the map as a whole. Before the first move, that is the same for every player. */
export function landPriceOf(board: Board): number {
  const strength = board.strengths.reduce((sum: number, each: number): number => sum + each, 1);
  return Math.log(strength / (board.area * board.meanProduction));
}
