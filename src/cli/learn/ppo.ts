import { type Command, Option } from "commander";
import { GAME_OPTIONS } from "../../arena/options.js";
import { printable } from "../../core/text.js";
import { print, printError } from "../../io/terminal.js";
import type { Standing, UpdateReport } from "../../learn/ppo/curve.js";
import { type PpoOptions, type PpoReport, ppo } from "../../learn/ppo/ppo.js";
import {
  DEFAULT_PPO,
  DEFAULTS_WITH_START,
  PPO_SETTINGS,
  type PpoSettings,
  SEAT_COUNT,
} from "../../learn/ppo/settings.js";
import { notify, report, stopSignal } from "../shared/attendance.js";
import { backendOption, type Flags, numberAs, sizeOption } from "../shared/options.js";
import { workersOption } from "../shared/run-flags.js";
import { guardAgainstStrayOutput } from "../shared/stray-output.js";
import { parseSizes } from "./flags.js";

/** Without a parser, the value is a number in the range of its setting. */
type Setting = [flag: string, description: string, parse?: (text: string, before?: never[]) => unknown];

const SETTINGS: readonly Setting[] = [
  [
    "--against <opponent...>",
    "self, past, rule:NAME, a model file or a <bot>, each perhaps with @WxH; the games take them in turn",
    (text, before = []) => [...before, text],
  ],
  [
    "--players <count...>",
    "numbers of seats, also taken in turn",
    (text, before = []) => [...before, numberAs(SEAT_COUNT)(text)],
  ],
  ["--updates <count>", "rounds of playing and training"],
  ["--games <count>", "whole games for each update"],
  ["--rows-per-turn <count>", "train on a sample of this many from a seat's turn"],
  ["--hidden <sizes>", "the policy's hidden layers", parseSizes],
  ["--value-hidden <sizes>", "the value's hidden layers", parseSizes],
  ["--epochs <count>", "passes over each update's rows"],
  ["--batch-size <count>", "rows for each step"],
  ["--learning-rate <number>", "Adam's step size for the policy"],
  ["--value-learning-rate <number>", "and for the value"],
  ["--final-rate-share <share>", "both fall evenly to this share by the last update"],
  ["--clip <share>", "how far an update may move an action's chance"],
  ["--entropy-bonus <number>", "rewards keeping several actions likely"],
  ["--anchor <number>", "the weight of the KL divergence from --start or --anchor-to"],
  ["--temperature <number>", "divides the logits of --start: below 1, it explores less"],
  ["--warm-up <count>", "first updates that train the value alone"],
  ["--discount <share>", "of a reward for each turn that it lies ahead"],
  ["--lambda <share>", "1 judges by the rewards that came, and 0 by the value"],
  ["--past-every <count>", "updates between two past versions"],
  ["--past-count <count>", "how many of the latest are met"],
  ["--seed <number>", "decides everything random"],
];

export function definePpo(command: Command): void {
  command
    .requiredOption("--out <folder>", "for model.json, its past versions, the curve and a checkpoint")
    .option("--start <model>", "improve this model")
    .option("--anchor-to <model>", "the model that --anchor holds it to (default: that of --start)");
  for (const [flag, description, parse] of SETTINGS) {
    const name = new Option(flag).attributeName() as keyof PpoSettings;
    const usual = [DEFAULT_PPO[name]].flat().join(flag.includes("...") ? " " : ",");
    const withStart = name in DEFAULTS_WITH_START ? `, or ${DEFAULTS_WITH_START[name]} with --start` : "";
    const option = new Option(flag, `${description} (default: ${usual}${withStart})`);
    command.addOption(option.argParser((parse ?? numberAs(PPO_SETTINGS[name])) as (text: string) => unknown));
  }
  command
    .option("--max-turns <count>", "cut each game off after this turn", numberAs(GAME_OPTIONS.maxTurns))
    .addOption(sizeOption())
    .addOption(new Option("--map <file>", "map file, for a game that has them").conflicts("size"))
    .addOption(backendOption())
    .addOption(workersOption())
    .action((game: string, { json, ...flags }: Flags<PpoOptions>): Promise<void> => {
      guardAgainstStrayOutput();
      return report(
        json,
        ppo({ ...flags, game, signal: stopSignal(), notify, onUpdate: printUpdate }),
        printReport,
      );
    });
}

function describe({ opponent, players, score, reward }: Standing): string {
  const percent = score === null ? "" : `${Math.round(100 * score)}%, `;
  return `${printable(opponent)}${players === 2 ? "" : ` x${players - 1}`} ${percent}reward ${reward.toFixed(2)}`;
}

function printUpdate({
  update,
  rows,
  against,
  entropy,
  kl,
  anchorKl,
  explainedVariance,
}: UpdateReport): void {
  const anchor = anchorKl === null ? "" : ` (${anchorKl.toFixed(3)} from the anchor)`;
  const training = `entropy ${entropy.toFixed(2)}, KL ${kl.toFixed(4)}${anchor}, explained ${explainedVariance.toFixed(2)}`;
  printError(`update ${update}: ${against.map(describe).join("; ")}; ${rows} rows, ${training}`);
}

function printReport({ model, curve }: PpoReport): void {
  const steps = curve.reduce((sum, update) => sum + update.steps, 0);
  if (curve.length > 0) print(`${printable(model)} has had ${curve.length} update(s), from ${steps} turns.`);
}
