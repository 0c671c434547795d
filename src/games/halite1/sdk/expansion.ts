import { MAX_ROLLOUT_TURNS } from "#wasm/halite1";
import { checkEachAtLeast, checkWhole } from "../../../grid/checks.js";
import { NEUTRAL } from "../board.js";
import type { Economy, Expansion, ExpansionRollout } from "../kernels/kernels.js";
import { finiteLayer, isScore, realLayer } from "./layers.js";
import type { Layer, Square } from "./square.js";
import type { World } from "./world.js";

/** Each setting's default, least and most, in the order of the kernel's `settings`. */
const SETTINGS = {
  carry: [0.85, 0.01, 1],
  breadth: [4, 1, 1000],
  stepCost: [0.1, 0.001, 100],
  laneCost: [0.5, 0, 0.99],
  regret: [0.1, 0, 100],
  reach: [6, 1, 256],
  gatherRipeness: [1, 0, 255],
  ripeness: [5, 0, 1e6],
  merging: [1.4, 0, 100],
  frontPrice: [1.3, -100, 100],
  frontStep: [1.3, 0, 100],
  frontFading: [0.3, 0, 100],
  tripRipeness: [0.2, 0, 255],
} as const;

/** A price is the logarithm of the strength spent for each unit of yield. */
export interface ExpansionPolicy extends Partial<Readonly<Record<keyof typeof SETTINGS, number>>> {
  /** Of taking a square: 0 or more, and `Infinity` closes it. By default a neutral square's strength plus 1. */
  readonly costs?: Layer;
  /** Of holding it: 0 or more. Its production by default. */
  readonly yields?: Layer;
  /** The cost with which a walk to it starts, if it is a front; `Infinity`, the default, if it is none. */
  readonly fronts?: Layer;
}

export interface RolloutLimits {
  /** At most 255. */
  readonly turns: number;
  /** It ends once we hold this many squares. */
  readonly territory?: number;
}

export function expand(world: World, policy: ExpansionPolicy): Expansion {
  const { moves, ...plan } = world.kernels.expand(world.layout, economyOf(world, policy));
  world.moves.set(moves);
  return plan;
}

export function rollOutExpansion(
  world: World,
  policy: ExpansionPolicy,
  limits: RolloutLimits,
): ExpansionRollout {
  const area = world.squares.length;
  const turns = checkWhole("turns", limits.turns, MAX_ROLLOUT_TURNS);
  const territory = checkWhole("territory", limits.territory ?? area + 1, 2 ** 31 - 1);
  return world.kernels.rollOut(world.layout, economyOf(world, policy), turns, territory);
}

function economyOf(world: World, policy: ExpansionPolicy): Economy {
  const { me, owners, strengths, productions } = world;
  const area = world.squares.length;
  const settings = Object.entries(SETTINGS).map(([name, [usual, least, most]]): number => {
    const value = policy[name as keyof typeof SETTINGS] ?? usual;
    if (value >= least && value <= most) return value;
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  });
  const landCosts = openLayer(world, "costs", policy.costs ?? plainCost);
  const landYields = finiteLayer(world, "yields", policy.yields ?? productions);
  checkEachAtLeast("costs", landCosts, 0);
  checkEachAtLeast("yields", landYields, 0);
  const fronts = openLayer(
    world,
    "fronts",
    policy.fronts ?? new Float64Array(area).fill(Number.POSITIVE_INFINITY),
  );
  return { me, owners, strengths, productions, settings, landCosts, landYields, fronts };
}

function plainCost({ owner, strength }: Square): number {
  return owner === NEUTRAL ? strength + 1 : Number.POSITIVE_INFINITY;
}

function openLayer(world: World, name: string, layer: Layer): Float64Array {
  const values = realLayer(world, name, layer);
  for (let index = 0; index < values.length; index++) {
    if (!isScore(values[index]) && values[index] !== Number.POSITIVE_INFINITY)
      throw new RangeError(`${name} must be finite or Infinity, not ${values[index]}`);
  }
  return values;
}
