import { type Command, Option } from "commander";
import { MAX_TURNS, MAX_WORKERS } from "../../arena/options.js";
import { InputError, messageOf } from "../../core/errors.js";
import { createEnv, type Env, type EnvOptions, MAX_BATCH_GAMES } from "../../env/env.js";
import { FrameWriter, serve } from "../../env/serve.js";
import { printBytes, printError } from "../../io/terminal.js";
import { backendOption, gameArgument, sizeOption, wholeNumber } from "../shared/options.js";
import { guardAgainstStrayOutput } from "../shared/stray-output.js";

export function define(command: Command): void {
  command
    .addArgument(gameArgument())
    .argument("[seat...]", '"learner" or a <bot> for each seat (default: two learners)')
    .option("--games <count>", "how many are played side by side", wholeNumber(1, MAX_BATCH_GAMES), 1)
    .option(
      "--task <task>",
      "the features, actions and reward: a module, or a bundled bot (default: the game's own)",
    )
    .addOption(sizeOption())
    .addOption(new Option("--map <file>", "map file, for a game that has them").conflicts("size"))
    .option("--max-turns <count>", "cut each game off after this turn", wholeNumber(1, MAX_TURNS))
    .option("--workers <count>", "threads that share the games", wholeNumber(1, MAX_WORKERS), 1)
    .addOption(backendOption())
    .action((game: string, seats: string[], flags: Omit<EnvOptions, "game">) =>
      run({ ...flags, game, seats: seats.length > 0 ? seats : undefined }),
    );
}

async function run(options: EnvOptions): Promise<void> {
  if (process.stdout.isTTY) {
    throw new InputError("env speaks a binary form to the program that starts it; see docs/environment.md");
  }
  guardAgainstStrayOutput();
  const writer = new FrameWriter(printBytes);
  let env: Env | undefined;
  try {
    env = await createEnv(options);
    if (await serve(env, process.stdin, writer, (text) => printError(`halyard env: ${text}`))) return;
    printError("halyard env: the client went away without closing the environment");
    process.exitCode = 1;
  } catch (error) {
    await writer.error(messageOf(error));
    throw error;
  } finally {
    await env?.close();
  }
}
