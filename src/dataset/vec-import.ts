import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { blamingFile } from "../io/files.js";
import type { Signature } from "../network/signature.js";
import type { DatasetWriter } from "./dataset-writer.js";
import type { Rows } from "./rows.js";
import { type NumberList, readLists, startsWithList } from "./vec-lists.js";

export interface VecPair {
  readonly name: string;
  readonly input: string;
  readonly out: string;
}

/** One file of a pair, as its name describes it. */
interface Half {
  readonly file: string;
  readonly name: string;
  readonly isInput: boolean;
  /** The same for both files of a pair. */
  readonly key: string;
}

/** Such as `c1_input.vec` and `c1_out.vec`, `train.in` and `train.out`, or `inputs.csv` and `outputs.csv`. */
const PAIR_NAME: RegExp = /^(?:(.*)([._ -]))?(in|out)(?:puts?)?(\.(?:vec|txt|csv|tsv|dat))?(?:\.gz)?$/i;
const NAMES_EXPECTED = "expected files named NAME_input.vec and NAME_out.vec, or NAME.in and NAME.out";
const ROWS_PER_PIECE = 1024;

/** Each path is a folder of pairs, or either file of one pair. */
export function findVecPairs(paths: readonly string[]): VecPair[] {
  const pairs = paths.flatMap((path: string): VecPair[] => blamingFile(path, (): VecPair[] => pairsAt(path)));
  return [...new Map(pairs.map((pair: VecPair): [string, VecPair] => [resolve(pair.input), pair])).values()];
}

function pairsAt(path: string): VecPair[] {
  const isFolder = statSync(path).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const wanted = halfOf(basename(path))[0]?.key;
  const found = new Map<string, Half[]>();
  for (const half of readdirSync(folder).sort().flatMap(halfOf)) {
    if (isFolder || half.key === wanted) found.set(half.key, [...(found.get(half.key) ?? []), half]);
  }
  // A folder may also hold an `a.out` or a `requirements.in`.
  const isData = ({ file }: Half): boolean => /\.(vec|gz)/i.test(file) || startsWithList(join(folder, file));
  const groups = [...found.values()].filter((halves: Half[]): boolean => !isFolder || halves.some(isData));
  if (groups.length === 0) throw new InputError(NAMES_EXPECTED);
  return groups.map((halves: Half[]): VecPair => {
    const [input, out] = [true, false].map((isInput: boolean): string =>
      join(folder, onlyFile(halves, isInput)),
    );
    return { name: halves[0].name, input, out };
  });
}

/** Empty for a file with another name. */
function halfOf(file: string): Half[] {
  const [, name = "rows", , side, extension = ""] = PAIR_NAME.exec(file) ?? [];
  if (side === undefined || file.startsWith("._")) return [];
  return [{ file, name, isInput: side.toLowerCase() === "in", key: `${name}/${extension.toLowerCase()}` }];
}

function onlyFile(halves: readonly Half[], isInput: boolean): string {
  const [first, second] = halves.filter((half: Half): boolean => half.isInput === isInput);
  if (second) throw new InputError(`both ${first.file} and ${second.file} are there; keep one`);
  if (first) return first.file;
  const [{ file }] = halves;
  const [, name = "", separator = "", , extension = ""] = PAIR_NAME.exec(file) ?? [];
  const inputSide = extension === "" ? "in" : "input";
  throw new InputError(`${file} has no ${name}${separator}${isInput ? inputSide : "out"}${extension}`);
}

/** Adds the pair as one game, and returns its number of rows. Importing it again changes nothing. */
export async function importVecPair(pair: VecPair, writer: DatasetWriter): Promise<number> {
  // The rows go into the id, because people's folders all use the same few file names.
  const hash = createHash("sha256");
  for await (const { features, actions } of readPair(pair, writer.signature))
    hash.update(Float32Array.from(features)).update(Uint8Array.from(actions));
  const game = `${pair.name}-${hash.digest("hex").slice(0, 12)}`;
  if (!writer.games.has(game)) await writer.addStream(game, readPair(pair, writer.signature));
  return writer.games.get(game) ?? 0;
}

async function* readPair({ input, out }: VecPair, signature: Signature): AsyncIterable<Rows> {
  const outLists = readLists(out);
  let piece = { features: [] as number[], actions: [] as number[] };
  try {
    for await (const features of readLists(input)) {
      const { value: oneHot } = await outLists.next();
      if (!oneHot) throw new InputError(`${input}: line ${features.line}: has no partner in ${out}`);
      checkLength(input, features, signature.features.width);
      checkLength(out, oneHot, signature.actions.count);
      piece.features.push(...features.values);
      piece.actions.push(hotIndex(out, oneHot));
      if (piece.actions.length < ROWS_PER_PIECE) continue;
      yield piece;
      piece = { features: [], actions: [] };
    }
    const { value: extra } = await outLists.next();
    if (extra) throw new InputError(`${out}: line ${extra.line}: has no partner in ${input}`);
    yield piece;
  } finally {
    await outLists.return();
  }
}

function checkLength(path: string, { line, values }: NumberList, needed: number): void {
  if (values.length !== needed)
    throw new InputError(`${path}: line ${line}: expected ${needed} numbers, found ${values.length}`);
}

function hotIndex(path: string, { line, values }: NumberList): number {
  const hot = values.indexOf(1);
  if (hot >= 0 && values.every((value: number, index: number): boolean => value === 0 || index === hot))
    return hot;
  throw new InputError(`${path}: line ${line}: expected a single 1 among zeros`);
}
