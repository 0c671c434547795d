import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import type { GameRegistry } from "../../core/game.js";
import { printable } from "../../core/text.js";
import type { Backend } from "../../core/tools.js";
import { print, printError, printJson } from "../../io/terminal.js";
import { resolveBot } from "../../loader/bot-source.js";
import { PACK } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { packBot } from "../../pack/pack-bot.js";
import { type Trial, tryPacked } from "../../pack/trial.js";
import { writePack } from "../../pack/write-pack.js";
import * as options from "../shared/options.js";

interface PackFlags extends ForceOption {
  readonly out: string;
  readonly backend?: Backend;
  readonly json?: boolean;
}

/** The JSON of `pack`. */
interface PackReport {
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

export function define(command: Command, registry: GameRegistry): void {
  command
    .addArgument(options.gameArgument(registry))
    .argument("<bot>", "a bundled bot's name, or a .ts or .js module")
    .requiredOption("--out <file>", "the file to write; a .zip holds it as MyBot.js")
    .addOption(options.backendOption().default(undefined))
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (game: string, bot: string, flags: PackFlags): Promise<void> => {
      const report = await pack(registry, game, bot, flags);
      if (flags.json) printJson(report);
      else if (report.ok) printReport(report);
      if (report.ok) return;
      printError(`halyard: ${printable(flags.out)} was not written, because ${report.trial.problem}`);
      process.exitCode = 1;
    });
}

async function pack(
  registry: GameRegistry,
  name: string,
  bot: string,
  flags: PackFlags,
): Promise<PackReport> {
  const game = await options.loadGame(registry, name);
  const resolved = await resolveBot(game.name, bot);
  if (resolved.kind === "command") {
    throw new InputError(`bot "${bot}" is a command line; only a module or a bundled bot can be packed`);
  }
  const source = { ...resolved, backend: flags.backend ?? resolved.backend };
  // No flag makes such a name a script, so this is not the place to suggest --force.
  const isScript = !NOT_A_SCRIPT.test(flags.out);
  const outputs = new Outputs({ force: flags.force || !isScript, bots: [source], inputs: [] });
  const out = await outputs.claim(flags.out, PACK);
  if (!isScript) {
    throw new InputError(`--out: node would not run ${flags.out}; end the name in .js or .zip`);
  }
  const packed = await packBot(game.name, source);
  const trial = await tryPacked(game, source, packed);
  const ok = trial.problem === null;
  const bytes = ok ? writePack(out, packed) : null;
  return { ok, game: game.name, backend: source.backend ?? "wasm", out: ok ? flags.out : null, bytes, trial };
}

function printReport({ out, bytes, backend, trial }: PackReport): void {
  print(printable(`Wrote ${out} (${Math.ceil((bytes ?? 0) / 1024)} KiB, ${backend} backend).`));
  print(`It played ${trial.turns} turns, and gave its first answer in ${Math.round(trial.firstReplyMs)} ms.`);
  for (const warning of trial.warnings) print(`Warning: the bot ${warning}`);
}
