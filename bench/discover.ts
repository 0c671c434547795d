import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "../src/backend/package-root.js";
import type { Journeys } from "./journeys.js";
import type { LineUp, PipeScene, Suite } from "./suite.js";

export interface GameBenchmarks {
  readonly suites: Suite[];
  lineUp?: LineUp;
  pipeScene?: () => PipeScene;
  journeys?: Journeys;
}

/** Whatever the files in `bench/<game>/` export. */
export async function discoverBenchmarks(game: string): Promise<GameBenchmarks> {
  const folder = join(packageRoot, "dist", "bench", game);
  const found: GameBenchmarks = { suites: [] };
  for (const file of existsSync(folder) ? readdirSync(folder).sort() : []) {
    if (!file.endsWith(".js")) continue;
    const { suite, lineUp, pipeScene, journeys } = await import(pathToFileURL(join(folder, file)).href);
    if (suite) found.suites.push(suite);
    found.lineUp ??= lineUp;
    found.pipeScene ??= pipeScene;
    found.journeys ??= journeys;
  }
  return found;
}
