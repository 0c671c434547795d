import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { packageRoot } from "../backend/package-root.js";
import { BackendMismatch, InputError, isErrorOf } from "../core/errors.js";
import { printError, watchStandardStreams } from "../io/terminal.js";
import { withGameFlag } from "./shared/game-flag.js";

/** An action reports a failed check by setting `process.exitCode` to 1. */
interface CommandModule {
  define(command: Command): void;
}

/** Each is the file `<name>/command.ts`, loaded only when it runs, so that a bot starts quickly. */
const COMMANDS: Readonly<Record<string, string>> = {
  new: "start a bot, or a game of your own: a small project that plays at once",
  play: "play one game",
  bot: "speak a game's official protocol on stdin and stdout",
  engine: "stand in for a game's official engine",
  verify: "play a replay's orders again and compare every turn",
  view: "write a replay as a web page that works offline",
  rerun: "show a bot a recorded game, and compare its orders with the recorded ones",
  profile: "find where a bot's turn time goes in a recorded game",
  pack: "write a bot as one file that plain node runs, or as a submission .zip",
  types: "write the TypeScript types of your own kernels",
  compare: "measure whether one bot is stronger than another",
  ladder: "keep ratings for a pool of bots",
  tune: "search for better values of a bot's parameters",
  ablate: "measure what each of a bot's rules is worth",
  fit: "fit a bot's model of its opponents' moves to replays",
  learn: "collect games, train a model on them, and play it",
  env: "serve a batch of games to a learner in another process",
  worker: "play games for compare, ladder, tune, ablate and learn on other machines",
  bench: "time kernels and whole turns, by backend and fleet size",
};

/** A mistyped flag is echoed, and may hold a password. `:PASSWORD@` is the placeholder in a suggested command. */
const QUEUE_CREDENTIALS: RegExp = /(rediss?:\/*)(?!\S*:PASSWORD@)\S*@/gi;

/** Resolves to the exit status: 0 done, 1 a check failed, 2 bad usage or input. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  watchStandardStreams();
  try {
    const program = await createProgram(args[0] === "help" ? args[1] : args[0]);
    await program.parseAsync(withGameFirst(program, args), { from: "user" });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (!isErrorOf(InputError, error) && !isErrorOf(BackendMismatch, error)) {
      complain(`halyard: ${(error as Error | undefined)?.stack ?? error}`);
      return 1;
    }
    complain(`halyard: ${error.message}`);
    return isErrorOf(InputError, error) ? 2 : 1;
  }
}

function withGameFirst(program: Command, args: readonly string[]): readonly string[] {
  const command = program.commands.find((each: Command): boolean => each.name() === args[0]);
  const takesGame = command?.options.some(({ flags }): boolean => flags === "--game <module>");
  return takesGame ? [args[0], ...withGameFlag(args.slice(1))] : args;
}

function complain(text: string): void {
  printError(text.replace(QUEUE_CREDENTIALS, "$1...@"));
}

async function createProgram(chosen: string | undefined): Promise<Command> {
  const { version, description } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const program = new Command("halyard")
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text: string): void => complain(text.trimEnd()) })
    .exitOverride();
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== chosen) continue;
    const module: CommandModule = await import(`./${name}/command.js`);
    module.define(command);
  }
  return program;
}
