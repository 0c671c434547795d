import { checkEachAtLeast } from "../../../grid/checks.js";
import type { Tunnels } from "../kernels/kernels.js";
import { finiteLayer, realLayer } from "./layers.js";
import type { Layer } from "./square.js";
import type { World } from "./world.js";

const DEFAULT_CARRY = 0.9;
const MAX_BREADTH = 1000;

export interface TunnelOptions {
  /** Of taking a square: 0 or more, and `Infinity` is a wall. */
  readonly costs: Layer;
  /** Of holding it: 0 or more. Its production by default. */
  readonly yields?: Layer;
  /** How much each square of a tunnel counts beside the one before: above 0, up to 1. 0.9 by default. */
  readonly carry?: number;
  /** How many squares the last one stands for, since rich ground comes in patches: 1, the default, to 1,000. */
  readonly breadth?: number;
}

export function tunnels(world: World, options: TunnelOptions): Tunnels {
  const { carry = DEFAULT_CARRY, breadth = 1 } = options;
  if (!(carry > 0 && carry <= 1)) throw new RangeError(`carry must be above 0 and at most 1, not ${carry}`);
  if (!(breadth >= 1 && breadth <= MAX_BREADTH))
    throw new RangeError(`breadth must be from 1 to ${MAX_BREADTH}, not ${breadth}`);
  const costs = realLayer(world, "costs", options.costs);
  const yields = finiteLayer(world, "yields", options.yields ?? world.productions);
  checkEachAtLeast("costs", costs, 0);
  checkEachAtLeast("yields", yields, 0);
  return world.kernels.tunnel(world.layout, costs, yields, carry, breadth);
}
