import { type Chooser, environmentCase } from "../environment.js";
import type { BenchCase } from "../suite.js";

/** Mostly the lowest allowed action: settle while there is room, and then raid. */
const choose: Chooser = (_batch, _row, random) => (random.chance(0.1) ? random.integer(8) : 0);

export async function* suite(): AsyncIterable<BenchCase> {
  yield await environmentCase("halite2", 20, choose);
}
