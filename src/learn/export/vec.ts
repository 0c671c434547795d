import { join } from "node:path";
import { BatchReader } from "../../dataset/batches.js";
import type { Dataset } from "../../dataset/dataset.js";
import { fileStem } from "../../dataset/dataset-writer.js";
import type { Shard } from "../../dataset/shard.js";
import { WholeFile } from "../../io/whole-file.js";
import { VEC } from "../../outputs/kinds.js";
import { Outputs } from "../../outputs/outputs.js";

export interface VecExport {
  readonly games: number;
  readonly rows: number;
  /** Rows without a positive weight: the text form would turn them into examples to follow. */
  readonly rowsLeftOut: number;
}

const ROWS_AT_ONCE = 1024;
/** Nine significant digits tell any two f32 values apart. */
const F32_DIGITS = 9;

/** Writes a pair of `_input.vec` and `_out.vec` files for each game that has rows. */
export async function exportVec({ shards }: Dataset, folder: string, force?: boolean): Promise<VecExport> {
  const games = shards.filter((shard: Shard): boolean => shard.rows > 0);
  const pairOf = ({ game }: Shard): string[] =>
    ["input", "out"].map((side: string): string => join(folder, `${fileStem(game)}_${side}.vec`));
  const outputs = new Outputs({ force, bots: [], inputs: shards.map(({ path }: Shard): string => path) });
  for (const path of games.flatMap(pairOf)) await outputs.claim(path, VEC);
  const totals = { games: 0, rows: 0, rowsLeftOut: 0 };
  for (const shard of games) {
    const rows = exportGame(shard, pairOf(shard));
    totals.games++;
    totals.rows += rows;
    totals.rowsLeftOut += shard.rows - rows;
  }
  return totals;
}

function exportGame(shard: Shard, paths: readonly string[]): number {
  const files: WholeFile[] = [];
  let rows = 0;
  try {
    for (const path of paths) files.push(new WholeFile(path));
    for (const [inputs, outs] of linesOf(shard)) {
      files[0].append(inputs.join(""));
      files[1].append(outs.join(""));
      rows += inputs.length;
    }
    for (const file of files) file.commit();
    return rows;
  } finally {
    for (const file of files) file.discard();
  }
}

function* linesOf(shard: Shard): Iterable<[string[], string[]]> {
  const { signature } = shard;
  const { width } = signature.features;
  const reader = new BatchReader({ signature, shards: [shard] });
  for (const { features, actions, weights } of reader.batches(ROWS_AT_ONCE)) {
    const kept = [...actions.keys()].filter((row: number): boolean => weights[row] > 0);
    yield [
      kept.map((row: number): string => makeList(features.subarray(row * width, (row + 1) * width))),
      kept.map((row: number): string =>
        makeList(new Float32Array(signature.actions.count).fill(1, actions[row], actions[row] + 1)),
      ),
    ];
  }
}

function makeList(values: Float32Array): string {
  return `[${Array.from(values, shortDecimal).join(", ")}]\n`;
}

/** A short decimal that reads back as the same f32. */
function shortDecimal(value: number): number {
  for (let digits = 6; digits <= F32_DIGITS; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
