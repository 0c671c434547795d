import { type Command, InvalidArgumentError, Option } from "commander";
import type { ArenaOptions } from "../../learn/steps/session.js";
import { workersOption } from "../arena/flags.js";
import { notify, parseQueueUrl, stopSignal } from "../arena/machine.js";
import * as options from "../options.js";
import { print, printJson } from "../output.js";
import { progress } from "./progress.js";

/** A step's flags are its options, but for the game and the queue's address. */
export type Flags<Options> = Omit<Options, "game" | "queue"> & {
  readonly queue?: string;
  readonly json?: boolean;
};

export const anyCount: (text: string) => number = options.wholeNumber(0, 2 ** 31);
export const positiveCount: (text: string) => number = options.wholeNumber(1, 2 ** 31);

export function decimal(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a number such as 0.25.");
}

export function presetOption(): Option {
  return new Option("--preset <name>", "gives every setting that is left out (default: classic)");
}

export function addSeedAndPreset(command: Command): Command {
  return command
    .addOption(presetOption())
    .addOption(options.seedOption("decides everything random (default: 1)"));
}

export function addSpaceOptions(command: Command): Command {
  return command
    .option("--actions <name>", "the action space, such as plans or targets", (text: string): string =>
      text.toLowerCase(),
    )
    .option("--list-length <count>", "the length of each list in the features", positiveCount);
}

export function addArenaOptions(command: Command): Command {
  return addSeedAndPreset(command)
    .addOption(options.sizeOption())
    .addOption(options.backendOption())
    .option("--no-time-limits", "let the bots think for as long as they like")
    .addOption(workersOption().conflicts("queue"))
    .option("--queue <url>", "hand the games to the workers of this Redis server");
}

export function arenaOptions(
  game: string,
  { queue }: { readonly queue?: string },
): ArenaOptions & { readonly queue: URL | undefined } {
  const signal = stopSignal();
  signal.addEventListener("abort", (): void => {
    process.exitCode = signal.reason;
  });
  const url = queue === undefined ? undefined : parseQueueUrl(queue);
  return { game, queue: url, signal, notify, onGames: progress.showGames };
}

/** Waits for a step, and prints its report in the chosen form. */
export async function report<Report extends object>(
  { json }: { readonly json?: boolean },
  step: Promise<Report>,
  printText: (report: Report) => void,
): Promise<void> {
  const result = await step.finally(progress.clear);
  if (json) return printJson(result);
  printText(result);
  if ("finished" in result && !result.finished) print("Stopped early. The same command resumes the run.");
}
