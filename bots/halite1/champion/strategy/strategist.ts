import type { Board } from "../board.js";
import { type Policy, plainPolicy } from "../economy.js";
import type { ChampionTurn } from "../parameters.js";
import { assessRelations, type Relations } from "./diplomacy.js";
import { landPriceOf, richnessOf, threatsOf } from "./influence.js";

/** About what `landPriceOf` gives on a ladder map. */
const USUAL_LAND_PRICE = 3;

export interface Situation extends Relations {
  readonly policy: Policy;
  /** From -1, where all the strength nearby is ours, to 1. All 0 in peace. */
  readonly threats: Float64Array;
  /** From 0 to 1 over the last turns, in which territory comes to matter more than production. */
  readonly lateness: number;
}

/** Decides what land and fronts are worth. */
export class Strategist {
  private readonly richness: Float64Array;
  private readonly relativeLandPrice: number;

  constructor(turn: ChampionTurn, board: Board) {
    this.richness = richnessOf(turn, board);
    this.relativeLandPrice = landPriceOf(board) - USUAL_LAND_PRICE;
  }

  assess(turn: ChampionTurn, board: Board): Situation {
    const { warStep, warFading, ripeness, empireRipeness, warRipeness, harvestTurns } = turn.parameters;
    const { warPrice, warDearness, warRichness, warThreat, panic, panicTerritory } = turn.parameters;
    const relations = assessRelations(turn, board);
    const isAtWar = relations.exposed.length > 0;
    const threats = isAtWar ? threatsOf(turn, board) : new Float64Array(board.area);
    const lateness = Math.max(0, 1 - (turn.turnLimit - turn.number) / harvestTurns);
    const territory = board.mine.length;
    const fronts = new Float64Array(board.area).fill(Number.POSITIVE_INFINITY);
    for (const square of relations.exposed)
      fronts[square] = -warRichness * (this.richness[square] - 1) - warThreat * threats[square];
    const policy = {
      ...plainPolicy(turn.parameters, board, relations.closed),
      yields: yieldsOf(turn, board, lateness),
      fronts,
      frontStep: warStep,
      frontFading: warFading,
      frontPrice:
        warPrice +
        warDearness * this.relativeLandPrice -
        (panic * panicTerritory) / (panicTerritory + territory),
      ripeness: ripeness + (empireRipeness * territory) / 1000 + (isAtWar ? warRipeness : 0),
    };
    return { ...relations, policy, threats, lateness };
  }
}

function yieldsOf({ parameters }: ChampionTurn, board: Board, lateness: number): Float64Array {
  const depths = board.depthsFrom(
    board.enemies,
    parameters.warinessDepth - 1,
    (square: number): boolean => !board.isMine(square),
  );
  const yields = new Float64Array(board.area);
  for (let square = 0; square < board.area; square++) {
    const safety = 1 - parameters.wariness * (1 - depths[square] / parameters.warinessDepth);
    yields[square] = safety * ((1 - lateness) * board.productions[square] + lateness * board.meanProduction);
  }
  return yields;
}
