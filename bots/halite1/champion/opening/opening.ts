import { NEUTRAL, type Square } from "halyard/halite1";
import { Board } from "../board.js";
import type { Policy } from "../economy/policy.js";
import type { ChampionTurn } from "../parameters.js";
import { mutatedPolicy, randomPolicy } from "./candidates.js";
import { type Outcome, rollOut } from "./rollout.js";

const LONGEST_OPENING = 140;
/** On maps larger than the ladder's, fewer openings are tried in the same time. */
const LADDER_AREA = 2500;
/** A backstop for slow machines: a `setup` that is cut off leaves the bot with no memory. */
const SPARE_MS = 8000;

/** Rolls out the first turns alone under many policies, which differ in the land that they value, and keeps the best. */
export class Opening {
  private readonly best: Outcome | null;
  private isAlone: boolean = true;

  constructor(turn: ChampionTurn) {
    const count = Math.floor(turn.parameters.openings * Math.min(1, LADDER_AREA / turn.squares.length));
    this.best = count > 0 ? search(turn, count) : null;
  }

  /** The policy to take in place of the usual one. */
  steer(turn: ChampionTurn, board: Board, usual: Policy): Policy {
    if (this.best === null || turn.number > this.best.turns || usual.fronts.length > 0) return usual;
    const { policy } = this.best;
    const { openingAlarm } = turn.parameters;
    this.isAlone &&= !board
      .depthsFrom(board.mine, openingAlarm, (): boolean => true)
      .some((depth: number, square: number): boolean => depth <= openingAlarm && board.isEnemy(square));
    return this.isAlone
      ? policy
      : { ...usual, yields: policy.yields, carry: policy.carry, breadth: policy.breadth };
  }
}

/** Random search for half of the tries, and then hill climbing from the best. */
function search(turn: ChampionTurn, count: number): Outcome {
  const { carry, breadth, ripeness, openingShare } = turn.parameters;
  const board = new Board(turn);
  const closed = foreignLand(turn);
  const home = turn.squares.filter(({ index }: Square): boolean => !closed[index]);
  const yields = Float64Array.from(board.productions);
  const plain = { closed, yields, carry, breadth, fronts: [], warPrice: 0, ripeness };
  let best = rollOut(turn, board, plain, LONGEST_OPENING, home.length * openingShare);
  if (best.taken.length === 0) return best;
  for (let trial = 1; trial < count && turn.deadline.remainingMs() > SPARE_MS; trial++) {
    const policy = trial < count / 2 ? randomPolicy(turn, home, plain) : mutatedPolicy(turn, home, best);
    const outcome = rollOut(turn, board, policy, best.turns, Number.POSITIVE_INFINITY);
    if (outcome.score > best.score && outcome.taken.length > 0) best = outcome;
  }
  return best;
}

/** 1 on the squares that another player can reach much more cheaply than we can. */
function foreignLand(turn: ChampionTurn): Uint8Array {
  const cost = ({ strength }: Square): number => strength + turn.parameters.crossingCost;
  const starts = turn.squares.filter(({ owner, isMine }: Square): boolean => owner !== NEUTRAL && !isMine);
  const ours = turn.costField(turn.mySquares, cost);
  const theirs = turn.costField(starts, cost);
  const isInReach = (square: Square): boolean =>
    square.owner === NEUTRAL && ours.distance(square) <= turn.parameters.trespass * theirs.distance(square);
  return Uint8Array.from(turn.squares, (square: Square): number =>
    square.isMine || isInReach(square) ? 0 : 1,
  );
}
