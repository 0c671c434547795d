// Times inference and training on synthetic rows, and prints one JSON object.
import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { Random } from "../../src/core/random.js";
import { openDataset } from "../../src/dataset/dataset.js";
import { DatasetWriter } from "../../src/dataset/dataset-writer.js";
import type { EpochReport } from "../../src/learn/training/checkpoint.js";
import { train } from "../../src/learn/training/train.js";
import { densePolicy } from "../../src/network/load-model.js";
import { DEFAULT_HIDDEN, randomModel } from "../../src/network/model.js";
import type { Signature } from "../../src/network/signature.js";
import { measure } from "../measure.js";

const WIDTH = 60;
const SIGNATURE: Signature = {
  features: { name: "noise", width: WIDTH },
  actions: { name: "toy", count: 3 },
};
const ROWS_PER_GAME = 5000;
const FLEET_SIZES: readonly number[] = [3, 50, 300];

interface Flags {
  readonly rows: number;
  readonly rowsPerEpoch?: number;
  readonly hidden: number[];
  readonly peer?: string;
}

function noise(rows: number, seed: number): Float32Array {
  const random = new Random(seed);
  return new Float32Array(rows * WIDTH).map((): number => random.between(-1, 1));
}

function timeInference(hidden: readonly number[], rows: number): object {
  const model = randomModel(SIGNATURE, hidden, 1);
  const features = noise(rows, 1);
  const variants = (): Record<string, () => unknown> => ({
    wasm: (): unknown => densePolicy(model).best({ backend: "wasm" }, features),
    ts: (): unknown => densePolicy(model).best({ backend: "ts" }, features),
  });
  return {
    rows,
    microseconds: measure("network", { name: "inference", scene: "", variants }, 200).microseconds,
  };
}

/** The whole of `train` is timed: its first pass over the rows, reading, shuffling and held-out scores. */
async function timeTraining(folder: string, { rows, rowsPerEpoch, hidden }: Flags): Promise<object> {
  const writer = new DatasetWriter(folder, SIGNATURE);
  for (let game = 0; game * ROWS_PER_GAME < rows; game++) {
    const features = noise(ROWS_PER_GAME, game);
    const actions = new Uint8Array(ROWS_PER_GAME).map(
      (_: number, row: number): number =>
        Number(features[row * WIDTH] > 0) + Number(features[row * WIDTH + 1] > 0),
    );
    writer.add(String(game), { features, actions });
  }
  const began = performance.now();
  const { history } = await train(openDataset(folder), { hidden, rowsPerEpoch, epochs: 2 });
  const seconds = (performance.now() - began) / 1000;
  const samples = history.reduce((sum: number, report: EpochReport): number => sum + report.rows, 0);
  return { samples, samplesPerSecond: samples / seconds, heldOut: history.at(-1)?.heldOut };
}

const flags: Flags = new Command()
  .option("--rows <count>", "rows on disk", Number, 150_000)
  .option("--rows-per-epoch <count>", "end each of the two epochs early", Number)
  .option("--hidden <sizes>", "hidden layers", (sizes: string): number[] => sizes.split(",").map(Number), [
    ...DEFAULT_HIDDEN,
  ])
  .option("--peer <command>", "a command that trains the same network and prints its samples per second")
  .parse()
  .opts<Flags>();
const folder: string = mkdtempSync(join(tmpdir(), "halyard-bench-"));
try {
  const training = await timeTraining(folder, flags);
  const inference = FLEET_SIZES.map((rows: number): object => timeInference(flags.hidden, rows));
  const peakMegabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
  const peerSamplesPerSecond = flags.peer ? Number(execSync(flags.peer, { encoding: "utf8" })) : null;
  console.log(JSON.stringify({ training, peerSamplesPerSecond, inference, peakMegabytes }, null, 2));
} finally {
  rmSync(folder, { recursive: true });
}
