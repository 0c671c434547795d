import { randomInt } from "node:crypto";
import { Argument, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../core/errors.js";
import type { Game, GameRegistry } from "../../core/game.js";
import type { MatchOptions, Size } from "../../core/match.js";
import { BACKENDS } from "../../core/tools.js";
import { readText } from "../../io/files.js";

const MAX_SEED: number = 2 ** 32 - 1;
const MAX_PLAYER = 1000;
const MAX_MAP_BYTES: number = 2 ** 20;

export function gameArgument(registry: GameRegistry): Argument {
  return new Argument("<game>", Object.keys(registry).join(", "));
}

export async function loadGame(registry: GameRegistry, name: string): Promise<Game> {
  return (await registry[knownGame(registry, name)]()).game;
}

/** The registry's spelling of the name, without the cost of loading the game's referee. */
export function knownGame(registry: GameRegistry, name: string): string {
  const key = name.toLowerCase();
  if (Object.hasOwn(registry, key)) return key;
  throw new InputError(`there is no game "${name}" (choose from ${Object.keys(registry).join(", ")})`);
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
  return new Option("--seed <number>", description).argParser(wholeNumber(0, MAX_SEED));
}

/** Never 0, which the official engines take for "no seed". */
export function randomSeed(): number {
  return randomInt(1, MAX_SEED);
}

export function playerOption(): Option {
  return new Option("--player <number>", "whose seat the bot takes, by the game's own player number")
    .argParser(wholeNumber(0, MAX_PLAYER))
    .makeOptionMandatory();
}

export function sizeOption(): Option {
  return new Option("--size <WxH>", "map size (default: drawn from the seed)").argParser(parseSize);
}

export function mapOption(): Option {
  return new Option("--map <file>", "map file, for a game that has them")
    .argParser(readMap)
    .conflicts("size");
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

function readMap(path: string): MatchOptions["map"] {
  return { path, text: readText(path, MAX_MAP_BYTES) };
}
