import { basename } from "node:path";
import { InputError } from "../src/core/errors.js";
import { bundleModule } from "../src/loader/bundle-module.js";
import { loadModule } from "../src/loader/load-bot.js";
import { type Measurement, measure } from "./measure.js";
import type { BenchOptions, BenchResults } from "./run.js";
import type { Suite } from "./suite.js";

/** Times the cases of an author's module, which exports a `suite` as the kit's own do. */
export async function benchmarkOwnSuite(path: string, options: BenchOptions): Promise<BenchResults> {
  const { suite } = await loadModule({ path, code: await bundleModule(path) });
  if (typeof suite !== "function") throw new InputError(`${path}: exports no function named "suite"`);
  const cases: Measurement[] = [];
  for await (const benchCase of (suite as Suite)({ sizes: options.sizes, recordings: options.recordings })) {
    const isWanted = benchCase.name.toLowerCase().includes(options.filter.toLowerCase());
    if (isWanted) cases.push(measure(basename(path), benchCase, options.timeMs));
  }
  return { cases, pipe: [] };
}
