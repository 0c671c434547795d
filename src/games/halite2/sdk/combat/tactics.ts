import type { Point } from "../../../../core/annotations.js";
import { MAX_REPLIES } from "../../kernels/limits.js";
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
  /** The most plans to try in all. */
  readonly maxTrials?: number;
  readonly arrivals?: readonly Arrival[];
}

/** The moves of one squad. */
export interface Fight {
  readonly moves: readonly Move[];
  /** For each reply: what the enemies near the squad lose less what we lose there, after this turn's opening volleys. */
  readonly gains: readonly number[];
}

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
    ([, value]: [string, unknown]): boolean => value !== undefined,
  );
  const complete = { ...DEFAULTS, ...Object.fromEntries(given) } as Required<Tactics>;
  const { replies } = complete;
  if (!(replies?.length >= 1 && replies.length <= MAX_REPLIES)) {
    throw new RangeError(`expected 1 to ${MAX_REPLIES} replies, but got ${replies?.length}`);
  }
  for (const { weight } of replies) checkAmount(weight, "a reply's weight");
  if (!replies.some(({ weight }: Reply): boolean => weight > 0)) {
    throw new RangeError("expected a reply with a weight above 0");
  }
  for (const name of ["caution", "cohesion", "killShare", "trials", "maxTrials"] as const)
    checkAmount(complete[name], name);
  for (const name of ["caution", "killShare"] as const) {
    if (complete[name] > 1)
      throw new RangeError(`expected ${name} to be at most 1, but got ${complete[name]}`);
  }
  return complete;
}

export function checkAmount(value: number, what: string): number {
  if (value >= 0 && Number.isFinite(value)) return value;
  throw new RangeError(`expected ${what} to be a finite number of 0 or more, but got ${value}`);
}
