import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const root: string = fileURLToPath(new URL(".", import.meta.url));

/** Tests import the kit as it was built. Vite's own modules would take longer to load and to run. */
const builtKit: Plugin = {
  name: "built-kit",
  enforce: "pre",
  resolveId(id: string): string | null {
    const path = id.match(/^(?:\.\.\/)+((?:src|bots|bench)\/(?!.*\/template\/).+\.js)$/)?.[1];
    return path ? `${root}dist/${path}` : null;
  },
};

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
  plugins: [builtKit],
  test: {
    include: ["test/**/*.test.ts"],
    server: { deps: { external: [/\/dist\/(src|bots|bench|wasm)\//] } },
    exclude: mode === "quick" ? SLOW : [],
    // Many tests wait on clocks and children, so one worker for each core leaves a quarter of the machine idle.
    maxWorkers: availableParallelism() + 1,
    // Loading and warming the kit anew would cost each file half a second.
    isolate: false,
    setupFiles: ["test/support/forget-games.ts"],
    restoreMocks: true,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node parses these certificates at every start, and the tests start it hundreds of times. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: "", CA_CERTS_FOR_NPM: process.env.NODE_EXTRA_CA_CERTS ?? "" },
  },
}));
