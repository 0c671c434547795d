import { MAX_PLANETS, MAX_REPLIES } from "#wasm/halite2";
import type { Point } from "../../../../core/annotations.js";
import { checkCapacity, checkedCoordinate } from "../../kernels/checks.js";
import type { Ship } from "../bodies.js";
import type { Move } from "../order.js";

/** One guess at what all the enemies will do. */
export interface Reply {
  /** How likely it is beside the others. */
  readonly weight: number;
  /** Asked only of enemies that can move and are near a fight. */
  velocityOf(ship: Ship): Point;
}

/** A ship that will be built at the end of this turn, and will fire as the next one opens. */
export interface Arrival extends Point {
  readonly owner: number;
}

/** How to fight. Scores are in ships: to kill one that is worth 1 gains 1. */
export interface Tactics {
  readonly replies: readonly Reply[];
  /** What the loss of a ship costs its owner, and so what we gain from an enemy's. */
  worth?(ship: Ship | Arrival): number;
  /** What it costs a ship to end the turn one unit further from its goal. */
  pull?(ship: Ship): number;
  /** From 0, which plays for the mean over the replies, to 1, which plays for the worst. */
  readonly caution?: number;
  /** The reward for a ship that ends the turn in the midst of its friends. */
  readonly cohesion?: number;
  /** The share of a ship's worth that goes only when it dies. The rest goes with its health. */
  readonly killShare?: number;
  /** How many plans to try for each ship. */
  readonly trials?: number;
  /** The most plans to try in all, rounded up to a few for each squad. */
  readonly maxTrials?: number;
  readonly arrivals?: readonly Arrival[];
}

/** The moves of one squad. */
export interface Fight {
  readonly moves: readonly Move[];
  /** For each reply: what the enemies near the squad lose less what we lose there, after this turn's opening volleys. */
  readonly gains: readonly number[];
}

/** Small enough that no score overflows an f32, and no count of trials an i32. */
const MOST_AMOUNT = 1e6;
const MOST_TRIALS = 1e8;

const DEFAULTS: Required<Omit<Tactics, "replies">> = {
  worth: (): number => 1,
  pull: (): number => 0.01,
  caution: 0.2,
  cohesion: 0.05,
  killShare: 0.3,
  trials: 200,
  maxTrials: 20_000,
  arrivals: [],
};

/** Fills in the defaults, and refuses what the search cannot use. */
export function completeTactics(tactics: Tactics): Required<Tactics> {
  const given = Object.entries(tactics).filter(
    ([, value]: [string, unknown]): boolean => value !== undefined && value !== null,
  );
  const complete = { ...DEFAULTS, ...Object.fromEntries(given) } as Required<Tactics>;
  checkReplies(complete.replies);
  checkArrivals(complete.arrivals);
  for (const name of ["caution", "killShare"] as const) checkAmount(complete[name], name, 1);
  for (const name of ["trials", "maxTrials"] as const) checkAmount(complete[name], name, MOST_TRIALS);
  checkAmount(complete.cohesion, "cohesion");
  return complete;
}

function checkReplies(replies: readonly Reply[]): void {
  if (!(replies?.length >= 1 && replies.length <= MAX_REPLIES)) {
    throw new RangeError(`expected 1 to ${MAX_REPLIES} replies, but got ${replies?.length}`);
  }
  for (const { weight, velocityOf } of replies) {
    checkAmount(weight, "a reply's weight");
    if (typeof velocityOf !== "function") throw new RangeError("expected each reply to have a velocityOf");
  }
  if (!replies.some(({ weight }: Reply): boolean => weight > 0)) {
    throw new RangeError("expected a reply with a weight above 0");
  }
}

function checkArrivals(arrivals: readonly Arrival[]): void {
  checkCapacity(arrivals.length, MAX_PLANETS, "arrivals");
  for (const { x, y, owner } of arrivals) {
    checkedCoordinate(x);
    checkedCoordinate(y);
    if (!Number.isInteger(owner)) throw new RangeError(`expected an arrival's owner, but got ${owner}`);
  }
}

export function checkAmount(value: number, what: string, most: number = MOST_AMOUNT): number {
  if (value >= 0 && value <= most) return value;
  throw new RangeError(`expected ${what} from 0 to ${most}, but got ${value}`);
}
