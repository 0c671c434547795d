import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const source: string = fileURLToPath(new URL("src", import.meta.url));

/** What starts processes, opens a browser or plays many whole games. `--mode quick` leaves it out. */
const SLOW: string[] = [
  "test/{arena,author,cli,env,fit,learn,released,viewer}/**",
  "test/*/*{champion,conformance,engine,journeys,other-builds,resume,what-if}.test.ts",
  "test/*/{every-game,fit,misbehaving-bots,onnx-import,output-paths,recorded-games,serve,translator}.test.ts",
];

/** A fresh clone has no timings to sort by, and a long file that starts last would run alone. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number =>
      Number(/test\/(arena|author|cli|learn|viewer)\//.test(moduleId));
    return (await super.sort(files)).sort((one, other) => isSlow(other) - isSlow(one));
  }
}

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: /^halyard$/, replacement: `${source}/index.ts` },
      { find: /^halyard\/(arena|env|fit|learn|replay|testing)$/, replacement: `${source}/$1/index.ts` },
      { find: /^halyard\/game$/, replacement: `${source}/own-game/index.ts` },
      { find: /^halyard\/model$/, replacement: `${source}/network/index.ts` },
      { find: /^halyard\/(bots\/.+)$/, replacement: `${source}/../$1/index.ts` },
      { find: /^halyard\/(\w+(?:\/env)?)$/, replacement: `${source}/games/$1/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: mode === "quick" ? SLOW : [],
    // Many tests wait on clocks and children, so one worker for each core leaves a quarter of the machine idle.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node parses these certificates at every start, and the tests start it hundreds of times. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: "", CA_CERTS_FOR_NPM: process.env.NODE_EXTRA_CA_CERTS ?? "" },
  },
}));
