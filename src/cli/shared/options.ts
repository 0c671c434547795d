import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import * as v from "valibot";
import { GAME_OPTIONS } from "../../arena/options.js";
import type { Size } from "../../core/match.js";
import { BACKENDS } from "../../core/tools.js";
import { gameNames } from "../../loader/games.js";

/** A command's flags are the options of its library call, but for those that its arguments give. */
export type Flags<Options> = Omit<Options, "game" | "bot" | "bots"> & { readonly json?: boolean };

const MAX_PLAYER = 1000;
const DECIMAL: RegExp = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function gameArgument(): Argument {
  return new Argument("<game>", `${gameNames().join(", ")}, or a module such as ./game.ts`);
}

export function gameOption(): Option {
  return new Option("--game <module>", "the module of the replay's game, if you have not yet used it here");
}

/** For the commands that can do without a game's rules. */
export function contestArgument(): Argument {
  return new Argument("<game>", `${gameArgument().description}; or a referee file (.json)`);
}

export function backendOption(): Option {
  return new Option("--backend <name>", "which kernels run; verify compares both")
    .choices(BACKENDS)
    .default("wasm");
}

export function jsonOption(): Option {
  return new Option("--json", "print one JSON object and nothing else");
}

export function forceOption(): Option {
  return new Option("--force", "let an output replace a file of another kind, though never an input");
}

export function seedOption(description: string): Option {
  return new Option("--seed <number>", description).argParser(numberAs(GAME_OPTIONS.seed));
}

export function playerOption(): Option {
  return new Option("--player <number>", "whose seat the bot takes, by the game's own player number")
    .argParser(wholeNumber(0, MAX_PLAYER))
    .makeOptionMandatory();
}

export function sizeOption(): Option {
  return new Option("--size <WxH>", "map size (default: drawn from the seed)").argParser(parseSize);
}

/** The flags of `GameOptions`. */
export function addGameOptions(command: Command, seedHelp: string): Command {
  return command
    .addOption(seedOption(seedHelp))
    .addOption(sizeOption())
    .addOption(new Option("--map <file>", "map file, for a game that has them").conflicts("size"))
    .addOption(backendOption())
    .option("--no-time-limits", "let the bots think for as long as they like")
    .addOption(turnTimeOption())
    .addOption(maxTurnsOption())
    .option("--from <replay>", "play its recorded orders before --turn, and let the bots go on from there")
    .option("--turn <number>", "the first turn in which the bots' orders count", numberAs(GAME_OPTIONS.turn));
}

export function turnTimeOption(): Option {
  return new Option("--turn-time <ms>", "the limit on each turn (default: the official one)").argParser(
    numberAs(GAME_OPTIONS.turnTime),
  );
}

export function maxTurnsOption(): Option {
  return new Option("--max-turns <count>", "end each game after this turn at the latest").argParser(
    numberAs(GAME_OPTIONS.maxTurns),
  );
}

/** Reads a flag by the schema of the library's option, so that its range is stated once. */
export function numberAs(schema: v.GenericSchema): (text: string) => number {
  return (text: string): number => {
    const result = v.safeParse(schema, DECIMAL.test(text.trim()) ? Number(text) : Number.NaN);
    if (result.success) return result.output as number;
    throw new InvalidArgumentError(`${result.issues[0].message.replace(/^e/, "E")}.`);
  };
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text: string): number => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

function parseSize(text: string): Size {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  if (match === null) throw new InvalidArgumentError("Expected width and height, such as 240x160.");
  return { width: Number(match[1]), height: Number(match[2]) };
}
