import { DIRECTIONS, NEUTRAL, type RolloutLimits, type Square } from "halyard/halite1";
import type { Board } from "../board.js";
import { type Policy, plainPolicy } from "../economy.js";
import type { ChampionTurn } from "../parameters.js";
import type { Situation } from "../strategy/strategist.js";
import { mutatedPolicy, type Outcome, randomPolicy } from "./candidates.js";

const LONGEST_OPENING = 140;
/** On maps larger than the ladder's, fewer openings are tried in the same time. */
const LADDER_AREA = 2500;
/** A backstop for slow machines: a `setup` that is cut off leaves the bot with no memory. */
const SPARE_MS = 8000;
/** The share of the search that is random. The rest climbs from the best. */
const RANDOM_SHARE = 0.3;

/** Rolls out the first turns alone under many policies, which differ in the land that they value, and keeps the best. */
export class Opening {
  private readonly best: Outcome | null;
  /** The turn before its first. */
  private readonly start: number;
  private isOnCourse: boolean = true;

  constructor(turn: ChampionTurn, board: Board) {
    const count = Math.floor(turn.parameters.openings * Math.min(1, LADDER_AREA / board.area));
    this.best = count > 0 ? search(turn, board, count) : null;
    this.start = Math.max(0, turn.number - 1);
  }

  /** Gives the rollout's orders and returns true, for as long as the game follows it and no enemy is near. */
  play(turn: ChampionTurn, board: Board): boolean {
    const { best } = this;
    const played = turn.number - 1 - this.start;
    if (best === null || played < 0 || played >= best.turns) return false;
    this.isOnCourse &&=
      best.taken.every(({ index, isMine }: Square): boolean => isMine === best.takenAt[index] <= played) &&
      !isEnemyWithin(board, turn.parameters.openingAlarm);
    if (!this.isOnCourse) return false;
    for (const square of turn.mySquares)
      turn.move(square, DIRECTIONS[best.orders[played * board.area + square.index]]);
    return true;
  }

  /** Off course, it still values land as the rollout did, until that one's end or a war. */
  steer(turn: ChampionTurn, { policy: usual, exposed }: Situation): Policy {
    if (this.best === null || turn.number > this.start + this.best.turns || exposed.length > 0) return usual;
    const { yields, carry, breadth } = this.best.policy;
    return { ...usual, yields, carry, breadth };
  }
}

function isEnemyWithin(board: Board, steps: number): boolean {
  return board
    .depthsFrom(board.mine, steps, (): boolean => true)
    .some((depth: number, square: number): boolean => depth <= steps && board.isEnemy(square));
}

function search(turn: ChampionTurn, board: Board, count: number): Outcome | null {
  const closed = foreignLand(turn);
  const home = turn.squares.filter(({ index }: Square): boolean => !closed[index]);
  const plain = plainPolicy(turn.parameters, board, closed);
  const territory = Math.ceil(home.length * turn.parameters.openingShare);
  let best = rollOut(turn, plain, { turns: LONGEST_OPENING, territory });
  if (best.taken.length === 0) return null;
  for (let trial = 1; trial < count && turn.deadline.remainingMs() > SPARE_MS; trial++) {
    const policy =
      trial < count * RANDOM_SHARE ? randomPolicy(turn, home, plain) : mutatedPolicy(turn, home, best);
    const outcome = rollOut(turn, policy, { turns: best.turns });
    if (outcome.score > best.score && outcome.taken.length > 0) best = outcome;
  }
  return best;
}

function rollOut(turn: ChampionTurn, policy: Policy, limits: RolloutLimits): Outcome {
  const rollout = turn.rollOutExpansion(policy, limits);
  const taken = turn.squares.filter(({ index }: Square): boolean => rollout.takenAt[index] > 0);
  let score = 0;
  for (const { index, production } of [...turn.mySquares, ...taken])
    score += turn.parameters.productionWorth * production + rollout.strengths[index];
  return { ...rollout, policy, taken, score };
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
