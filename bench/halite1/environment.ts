import { type Chooser, environmentCase } from "../environment.js";
import type { BenchCase } from "../suite.js";

/** A piece that has grown takes a weaker neighbour or, from inside, steps towards the border. */
const choose: Chooser = ({ features }, row) => {
  const start = 21 * row;
  if (features[start] * 255 < 5 * 15 * features[start + 1]) return 0;
  for (let step = 1; step <= 4; step++) {
    const side = start + 1 + 4 * step;
    if (features[side] === 1 ? features[side + 3] > 0 : features[side + 1] < features[start]) return step;
  }
  return 0;
};

export async function* suite(): AsyncIterable<BenchCase> {
  yield await environmentCase("halite1", 6, choose);
}
