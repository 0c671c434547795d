import { MAX_ANTS, STEP_COUNT } from "#wasm/ants";
import { countBits } from "../../../grid/bitboard.js";
import { checkLength, checkWhole } from "../../../grid/checks.js";
import type { Step } from "../../../grid/torus.js";
import type { CombatKernels } from "../kernels/combat.js";
import { type Direction, directionOf } from "./directions.js";
import type { TurnView } from "./turn-view.js";
import type { Ant } from "./types.js";

/** An ant whose move is to be chosen. */
export interface Fighter {
  readonly ant: Ant;
  /** What it is worth alive after staying, or stepping north, east, south or west. `-Infinity` forbids a step. */
  readonly values: ArrayLike<number>;
}

/** An ant whose move is guessed. */
export interface Foe {
  readonly ant: Ant;
  /** The reward for killing it; 1 by default. */
  readonly worth?: number;
  /** Its step in each reply: 0 to stay, then 1 to 4 for north, east, south and west. */
  readonly steps: ArrayLike<number>;
}

export interface FightOptions {
  /** Changes tried for each fighter; 100 by default. */
  readonly trials?: number;
}

/** Each list is in the order of the fighters or foes given. */
export interface FightPlan {
  /** Null to stay. */
  readonly directions: (Direction | null)[];
  /** The share of the replies in which each fighter dies. */
  readonly losses: number[];
  /** The share of the replies in which a fighter kills each foe. */
  readonly kills: number[];
}

const MAX_REPLIES = 32;
/** The kernel counts up to 31 enemies in range of an ant. */
const MAX_RADIUS2 = 9;
const MAX_TRIALS = 1_000_000;

type View = TurnView<string, unknown>;

export function planFight(
  turn: View,
  kernels: CombatKernels,
  fighters: readonly Fighter[],
  foes: readonly Foe[],
  { trials = 100 }: FightOptions,
): FightPlan {
  const replyCount = foes[0]?.steps.length ?? 1;
  if (!(replyCount >= 1 && replyCount <= MAX_REPLIES))
    throw new RangeError(`a foe needs from 1 to ${MAX_REPLIES} steps, one for each reply, not ${replyCount}`);
  const taken: Set<number> = new Set();
  const fighterSquares = distinctSquares(turn, "fighters", fighters, taken);
  const { steps, fighterDeaths, foeDeaths } = kernels.searchFight({
    size: { width: turn.width, height: turn.height },
    radius2: checkWhole("a fight's attackRadius2", turn.settings.attackRadius2, MAX_RADIUS2),
    replyCount,
    rounds: checkWhole("trials", trials, MAX_TRIALS),
    fighterSquares,
    stakes: stakesOf(turn, fighters, fighterSquares),
    foeSquares: distinctSquares(turn, "foes", foes, taken),
    foeOwners: foes.map(({ ant }: Foe): number => ant.owner),
    foeWorths: foes.map(({ worth = 1 }: Foe): number => checkFinite("a foe's worth", worth)),
    foeSteps: repliesBySteps(foes, replyCount),
    seed: turn.random.integer(2 ** 31),
  });
  const shareOf = (replies: number): number => countBits(replies) / replyCount;
  return {
    directions: Array.from(steps, (step: number): Direction | null =>
      step === 0 ? null : directionOf(step as Step),
    ),
    losses: Array.from(fighterDeaths, shareOf),
    kills: Array.from(foeDeaths, shareOf),
  };
}

function checkFinite(name: string, value: number): number {
  if (!Number.isFinite(value)) throw new RangeError(`${name} must be a finite number, not ${value}`);
  return value;
}

function distinctSquares(
  turn: View,
  name: string,
  side: readonly (Fighter | Foe)[],
  taken: Set<number>,
): number[] {
  checkWhole(`the number of ${name}`, side.length, MAX_ANTS);
  return side.map(({ ant }: Fighter | Foe): number => {
    const square = turn.squareOf(ant);
    if (taken.has(square)) throw new RangeError(`the ant at ${ant.x}, ${ant.y} is in the fight twice`);
    taken.add(square);
    return square;
  });
}

function stakesOf(turn: View, fighters: readonly Fighter[], squares: readonly number[]): Float64Array {
  const stakes = new Float64Array(fighters.length * STEP_COUNT).fill(Number.NEGATIVE_INFINITY);
  fighters.forEach(({ values }: Fighter, fighter: number): void => {
    checkLength("a fighter's values", values, STEP_COUNT);
    stakes[fighter * STEP_COUNT] = checkFinite("the value of staying", values[0]);
    for (let step = 1; step < STEP_COUNT; step++) {
      if (values[step] === Number.NEGATIVE_INFINITY) continue;
      checkFinite("the value of an allowed step", values[step]);
      const end = turn.grid.neighbour(squares[fighter], step as Step);
      if (!turn.isWater(end) && !turn.hasFood(end)) stakes[fighter * STEP_COUNT + step] = values[step];
    }
  });
  return stakes;
}

function repliesBySteps(foes: readonly Foe[], replyCount: number): Int32Array {
  const replies = new Int32Array(foes.length * STEP_COUNT);
  foes.forEach(({ steps }: Foe, foe: number): void => {
    checkLength("every foe's steps", steps, replyCount);
    for (let reply = 0; reply < replyCount; reply++)
      replies[foe * STEP_COUNT + checkWhole("a foe's step", steps[reply], STEP_COUNT - 1)] |= 1 << reply;
  });
  return replies;
}
