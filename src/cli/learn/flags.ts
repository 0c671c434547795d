import { type Command, InvalidArgumentError, Option } from "commander";
import type { ArenaOptions } from "../../learn/steps/session.js";
import type { TrainingProgress } from "../../learn/training/train.js";
import { attendance, showProgress } from "../shared/attendance.js";
import * as options from "../shared/options.js";
import { workersOption } from "../shared/run-flags.js";

export const anyCount: (text: string) => number = options.wholeNumber(0, 2 ** 31);
export const positiveCount: (text: string) => number = options.wholeNumber(1, 2 ** 31);

type NumberParser = (text: string) => number;

export const positive: NumberParser = decimal("above 0", (value: number): boolean => value > 0);
export const notNegative: NumberParser = decimal("of 0 or more", (value: number): boolean => value >= 0);
export const chance: NumberParser = decimal(
  "from 0 to 1",
  (value: number): boolean => value >= 0 && value <= 1,
);
export const share: NumberParser = decimal(
  "from 0 to below 1",
  (value: number): boolean => value >= 0 && value < 1,
);
export const factor: NumberParser = decimal(
  "above 0, up to 1",
  (value: number): boolean => value > 0 && value <= 1,
);

function decimal(range: string, isInRange: (value: number) => boolean): NumberParser {
  return (text: string): number => {
    const value = Number(text);
    if (text.trim() !== "" && Number.isFinite(value) && isInRange(value)) return value;
    throw new InvalidArgumentError(`Expected a number ${range}, such as 0.25.`);
  };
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
