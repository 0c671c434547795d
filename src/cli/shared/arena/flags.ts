import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Contender } from "../../../arena/contender.js";
import { inWholeRounds } from "../../../arena/rounds.js";
import type { MatchOptions, Size } from "../../../core/match.js";
import type { Backend } from "../../../core/tools.js";
import { printError } from "../../../io/terminal.js";
import type { BotSource } from "../../../loader/bot-source.js";
import { Outputs } from "../../../outputs/outputs.js";
import * as options from "../options.js";

/** What `compare`, `ladder` and `tune` have in common. */
export interface RunFlags {
  readonly seed?: number;
  readonly size?: Size;
  readonly map?: MatchOptions["map"];
  readonly backend: Backend;
  readonly timeLimits: boolean;
  readonly workers: number;
  readonly queue?: string;
  readonly results?: string;
  readonly fresh?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

const MAX_GAMES = 1_000_000;
const MAX_WORKERS = 1024;

export function addRunOptions(command: Command): Command {
  return command
    .addOption(options.seedOption("the seed that the games' seeds come from (default: random)"))
    .addOption(options.sizeOption())
    .addOption(options.mapOption())
    .addOption(options.backendOption())
    .option("--no-time-limits", "let the bots think for as long as they like")
    .addOption(workersOption().conflicts("queue"))
    .option("--queue <url>", "hand the games to the workers of this Redis server")
    .option("--results <file>", "where games are saved and resumed from (default: a file in results/)")
    .addOption(options.forceOption())
    .addOption(options.jsonOption());
}

export function outputsOf({ force, map }: RunFlags, bots: readonly Contender[]): Outputs {
  return new Outputs({
    force,
    bots: bots.map(({ source }: Contender): BotSource => source),
    inputs: [map?.path],
  });
}

export function workersOption(): Option {
  return new Option("--workers <count>", "games to play at once")
    .argParser(options.wholeNumber(1, MAX_WORKERS))
    .default(availableParallelism(), "one for each core");
}

export function gamesOption(flag: string, description: string, min: number): Option {
  return new Option(`${flag} <count>`, description).argParser(options.wholeNumber(min, MAX_GAMES));
}

export function fieldOption(): Option {
  return new Option("--field <bot...>", "more bots for every game, one for each further seat").default(
    [],
    "none",
  );
}

export function freshOption(): Option {
  return new Option("--fresh", "discard the games in the results file and start again");
}

export function numberBetween(low: number, high: number): (text: string) => number {
  return (text: string): number => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value > low && value < high) return value;
    throw new InvalidArgumentError(`Expected a number between ${low} and ${high}.`);
  };
}

/** Says so if the count has to grow. */
export function wholeRounds(games: number, seats: number): number {
  const rounded = inWholeRounds(games, seats);
  if (rounded !== games)
    printError(`halyard: playing ${rounded} games, so that each seed is played from every seat`);
  return rounded;
}
