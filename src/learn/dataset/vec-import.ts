import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { blamingFile } from "../../referee/files.js";
import type { Signature } from "../network/signature.js";
import type { DatasetWriter } from "./dataset-writer.js";
import type { Rows } from "./rows.js";
import { type NumberList, readLists } from "./vec-lists.js";

export interface VecPair {
  readonly name: string;
  readonly input: string;
  readonly out: string;
}

const VEC_NAME: RegExp = /^(.*)_(input|out)\.vec(?:\.gz)?$/i;
const ROWS_PER_PIECE = 1024;

/** Each path is a folder of pairs, or either file of one pair. */
export function findVecPairs(paths: readonly string[]): VecPair[] {
  const pairs = paths.flatMap((path: string): VecPair[] => blamingFile(path, (): VecPair[] => pairsAt(path)));
  return [...new Map(pairs.map((pair: VecPair): [string, VecPair] => [resolve(pair.input), pair])).values()];
}

function pairsAt(path: string): VecPair[] {
  const isFolder = statSync(path).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const wanted = VEC_NAME.exec(basename(path))?.[1];
  const found = new Map<string, Record<string, string>>();
  for (const file of readdirSync(folder).sort()) {
    const [, name, side] = VEC_NAME.exec(file) ?? [];
    if (name === undefined || file.startsWith("._") || !(isFolder || name === wanted)) continue;
    const sides = found.get(name) ?? {};
    const rival = sides[side.toLowerCase()];
    if (rival) throw new InputError(`both ${rival} and ${file} are there; keep one`);
    found.set(name, { ...sides, [side.toLowerCase()]: file });
  }
  if (found.size === 0) throw new InputError("expected files named NAME_input.vec and NAME_out.vec");
  return [...found].map(([name, { input, out }]: [string, Record<string, string>]): VecPair => {
    if (!input || !out) throw new InputError(`${input ?? out} has no ${name}_${input ? "out" : "input"}.vec`);
    return { name, input: join(folder, input), out: join(folder, out) };
  });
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
