import { type Chooser, environmentCase } from "../environment.js";
import type { BenchCase } from "../suite.js";

/** Towards food if there is any in range, and otherwise mostly to what was seen longest ago. */
const choose: Chooser = ({ features }, row, random) => {
  let [best, most] = [0, 0];
  for (let step = 1; step <= 4; step++) {
    const side = 26 * row + 1 + 5 * step;
    const appeal = 2 * features[side] + 0.5 * features[side + 4] + random.next();
    if (appeal > most) [best, most] = [step, appeal];
  }
  return best;
};

export async function* suite(): AsyncIterable<BenchCase> {
  yield await environmentCase("ants", 2, choose);
}
