import { type Command, Option } from "commander";
import { atLeast, layerSize } from "../../learn/ranges.js";
import type { ArenaOptions } from "../../learn/steps/session.js";
import type { TrainingProgress } from "../../learn/training/train.js";
import { attendance, showProgress } from "../shared/attendance.js";
import * as options from "../shared/options.js";
import { workersOption } from "../shared/run-flags.js";

export const anyCount: (text: string) => number = options.numberAs(atLeast(0));
export const positiveCount: (text: string) => number = options.numberAs(atLeast(1));

export function parseSizes(text: string): number[] {
  return text.split(",").map(options.numberAs(layerSize));
}

export function taskOption(): Option {
  return new Option(
    "--task <task>",
    'the features, actions and reward: a module, "default", or a bundled bot',
  );
}

export function presetOption(): Option {
  return new Option(
    "--preset <name>",
    "gives every setting that is left out (default: classic; for a task, quick)",
  );
}

export function addSeedAndPreset(command: Command): Command {
  return command
    .addOption(presetOption())
    .addOption(options.seedOption("decides everything random (default: 1)"));
}

export function addSpaceOptions(command: Command): Command {
  return command
    .option(
      "--actions <name>",
      "the action space, such as plans, targets or tactics",
      (text: string): string => text.toLowerCase(),
    )
    .option("--list-length <count>", "the length of each list in the features", positiveCount);
}

export function addArenaOptions(command: Command): Command {
  return addSeedAndPreset(command)
    .addOption(options.sizeOption())
    .addOption(options.backendOption())
    .option("--no-time-limits", "let the bots think for as long as they like")
    .addOption(options.turnTimeOption())
    .addOption(workersOption().conflicts("queue"))
    .option("--queue <url>", "hand the games to the workers of this Redis server");
}

export function arenaOptions(game: string): ArenaOptions {
  const { onProgress: onGames, ...rest } = attendance();
  return { game, onGames, ...rest };
}

export function showTraining({ rowsDone, rowsInAll, epoch, loss }: TrainingProgress): void {
  showProgress("rows", {
    done: rowsDone,
    total: rowsInAll,
    status: `epoch ${epoch}, loss ${loss.toFixed(4)}`,
  });
}
