import { gzipSync } from "node:zlib";
import * as v from "valibot";
import { InputError, messageOf } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";
import { checkShape, finiteNumber } from "../io/check-shape.js";
import { decompress } from "../io/compression.js";
import { blamingFile, readBytes } from "../io/files.js";
import type { Output } from "../io/whole-file.js";
import { MAX_REPLAY_BYTES } from "../replay/replay-file.js";
import type { RecordedTurn } from "./transcript.js";

/** One turn of a recorded game, with the turns before it, since bots and SDKs remember them. */
export interface Fixture {
  readonly game: string;
  readonly player: number;
  readonly turn: number;
  readonly recordedOrders: readonly string[];
  /** The engine's text for the set-up and for each turn up to this one. */
  readonly inputs: readonly string[];
}

const FORMAT = "halyard-fixture";
const VERSION = 1;

const fixtureSchema: v.GenericSchema<Fixture> = v.object({
  game: v.string(),
  player: finiteNumber,
  turn: finiteNumber,
  recordedOrders: v.array(v.string()),
  inputs: v.pipe(v.array(v.string()), v.minLength(2)),
});

/** Saves the last of `turns`. A name that ends in `.gz` is compressed. */
export function writeFixture(
  output: Output,
  game: string,
  player: number,
  turns: readonly RecordedTurn[],
): void {
  const { turn, recordedOrders } = turns[turns.length - 1];
  const inputs = turns.map(({ input }: RecordedTurn): string => input);
  const fixture: Fixture = { game, player, turn, recordedOrders, inputs };
  const text = `${JSON.stringify({ format: FORMAT, version: VERSION, ...fixture }, null, 2)}\n`;
  output.write(/\.gz$/i.test(output.path) ? gzipSync(text) : text);
}

export async function readFixture(path: string): Promise<Fixture> {
  const bytes = await decompress(readBytes(path, MAX_REPLAY_BYTES), MAX_REPLAY_BYTES).catch(
    (error: unknown): never => {
      throw new InputError(`${path}: ${messageOf(error)}`);
    },
  );
  return blamingFile(path, (): Fixture => {
    const document = JSON.parse(new TextDecoder().decode(bytes));
    if (document?.format !== FORMAT)
      throw new InputError("is not a fixture; `halyard rerun --save` writes one");
    checkVersion("a fixture", document.version, VERSION);
    return checkShape(fixtureSchema, document);
  });
}
