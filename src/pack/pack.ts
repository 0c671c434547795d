import { extname } from "node:path";
import { zipSync } from "fflate";
import { InputError } from "../core/errors.js";
import type { Backend } from "../core/tools.js";
import type { Output } from "../io/whole-file.js";
import { loadGame } from "../loader/games.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { PACK } from "../outputs/kinds.js";
import type { ForceOption } from "../outputs/outputs.js";
import { Outputs } from "../outputs/outputs.js";
import { packBot } from "./pack-bot.js";
import type { Trial } from "./trial.js";
import { tryPacked } from "./trial.js";

export interface PackOptions extends ForceOption {
  readonly out: string;
  readonly backend?: Backend;
}

/** The JSON of `pack`. */
export interface PackReport {
  readonly ok: boolean;
  readonly game: string;
  readonly backend: Backend;
  /** Null, like `bytes`, if the trial failed and nothing was written. */
  readonly out: string | null;
  readonly bytes: number | null;
  readonly trial: Trial;
}

/** Node reads these endings in another way, and the author's own files have them. */
const NOT_A_SCRIPT: RegExp = /\.(json|[cm]?ts|node|wasm)$/i;

export async function pack(name: string, bot: string, options: PackOptions): Promise<PackReport> {
  const game = await loadGame(name);
  const resolved = await resolveBot(game.name, bot);
  if (resolved.kind === "command") {
    throw new InputError(`bot "${bot}" is a command line; only a module or a bundled bot can be packed`);
  }
  const source = { ...resolved, backend: options.backend ?? resolved.backend };
  // No flag makes such a name a script, so this is not the place to suggest --force.
  const isScript = !NOT_A_SCRIPT.test(options.out);
  const outputs = new Outputs({ force: options.force || !isScript, bots: [source], inputs: [] });
  const out = await outputs.claim(options.out, PACK);
  if (!isScript) {
    throw new InputError(`--out: node would not run ${options.out}; end the name in .js or .zip`);
  }
  const packed = await packBot(game.name, source, { trimmed: true });
  const trial = await tryPacked(game, source, packed);
  const ok = trial.problem === null;
  const bytes = ok ? writePack(out, packed) : null;
  return {
    ok,
    game: game.name,
    backend: source.backend ?? "wasm",
    out: ok ? options.out : null,
    bytes,
    trial,
  };
}

/** Zip stores local time. Any fixed one makes the archive the same wherever it is made. */
const ARCHIVE_TIME: Date = new Date(2000, 0, 1);
const EXECUTABLE = 0o777;

/** Writes the packed text, or a `.zip` that holds it. Returns its size. */
export function writePack(output: Output, packed: string): number {
  const isZip = extname(output.path).toLowerCase() === ".zip";
  const script = Buffer.from(packed);
  const content = isZip ? zipSync({ "MyBot.js": script }, { level: 9, mtime: ARCHIVE_TIME }) : script;
  output.write(content, isZip ? undefined : EXECUTABLE);
  return content.length;
}
