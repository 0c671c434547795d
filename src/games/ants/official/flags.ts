import { Command, InvalidArgumentError, Option } from "commander";
import { printableLines } from "../../../core/text.js";
import { CONTEST_SETTINGS } from "../protocol/message.js";
import { CONTEST_FOOD, type Range } from "../rules/chance.js";
import { CONTEST_CUTOFF, MAX_SETTING, MAX_TURNS } from "../rules/setup.js";

/** Named as on playgame.py's command line. */
export interface Flags {
  readonly bots: readonly string[];
  readonly map_file?: string;
  readonly turns: number;
  readonly turntime: number;
  readonly loadtime: number;
  readonly rounds: number;
  readonly game: number;
  readonly position: number;
  readonly player_seed?: bigint;
  readonly engine_seed?: bigint;
  readonly end_wait: number;
  readonly food: "symmetric" | "none";
  readonly viewradius2: number;
  readonly spawnradius2: number;
  readonly attackradius2: number;
  readonly food_rate: Range;
  readonly food_turn: Range;
  readonly food_start: Range;
  readonly food_visible: Range;
  readonly cutoff_turn: number;
  readonly cutoff_percent: number;
  readonly serial?: true;
  readonly strict?: true;
  readonly fill?: true;
  readonly scenario?: true;
  readonly capture_errors?: true;
  readonly log_dir?: string;
  readonly log_replay?: true;
  readonly log_stream?: true;
  readonly log_input?: true;
  readonly log_output?: true;
  readonly log_error?: true;
  readonly log_stderr?: true;
  readonly log_stdout?: true;
  readonly verbose?: true;
  readonly html?: string;
  readonly force?: true;
}

const MAX_FOOD = 100_000;
const RANGE = "<least most>";

function seed(text: string): bigint {
  if (!/^[+-]?\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return BigInt(text);
}

function integer(least: number = 0, most: number = MAX_SETTING): (text: string) => number {
  return (text: string): number => {
    if (seed(text) < least || seed(text) > most) {
      throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
    }
    return Number(text);
  };
}

function fraction(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1e6) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 1000000.");
}

function range(least: number): (text: string) => Range {
  return (text: string): Range => {
    const [low, high] = text.split(" ").map(integer(least, MAX_FOOD));
    if (!(low <= high)) throw new InvalidArgumentError("It must be two numbers, the smaller first.");
    return [low, high];
  };
}

function defineGameFlags(command: Command): void {
  const { turns, loadTimeMs, viewRadius2, attackRadius2, spawnRadius2 } = CONTEST_SETTINGS;
  command
    .optionsGroup("Game:")
    .option("-m, --map_file <file>", "the map (required)")
    .option("-t, --turns <n>", "the last turn", integer(0, MAX_TURNS), turns)
    .option("--turntime <ms>", "time to answer a turn", integer(), 1000)
    .option("--loadtime <ms>", "time to answer the set-up", integer(), loadTimeMs)
    .option("--player_seed <n>", "the seed that bots are told", seed)
    .option("--engine_seed <n>", "the seed of the food", seed)
    .option("--viewradius2 <n>", "squared radius of sight", integer(), viewRadius2)
    .option("--attackradius2 <n>", "squared radius of battle", integer(), attackRadius2)
    .option("--spawnradius2 <n>", "squared radius of gathering", integer(), spawnRadius2)
    .addOption(new Option("--attack <mode>", "the battle rule").choices(["focus"]))
    .addOption(
      new Option("--food <mode>", "the food rule").choices(["symmetric", "none"]).default("symmetric"),
    )
    .option(`--food_rate ${RANGE}`, "food for each player every food_turn turns", range(0), CONTEST_FOOD.rate)
    .option(`--food_turn ${RANGE}`, "see food_rate", range(1), CONTEST_FOOD.turn)
    .option(`--food_start ${RANGE}`, "land squares for each starting food", range(1), CONTEST_FOOD.start)
    .option(`--food_visible ${RANGE}`, "starting food in each player's sight", range(0), CONTEST_FOOD.visible)
    .option("--cutoff_turn <n>", "turns of dominance that end a game", integer(), CONTEST_CUTOFF.turns)
    .option("--cutoff_percent <share>", "the share that is dominance", fraction, CONTEST_CUTOFF.share)
    .option("--kill_points <n>", "has no effect")
    .option("--scenario", "keep the ants and food that the map shows")
    .option("--strict", "eject a bot for an invalid order");
}

function defineRunFlags(command: Command): void {
  command
    .optionsGroup("Running:")
    .option("-r, --rounds <n>", "games to play", integer(), 1)
    .option("-g, --game <id>", "the first game's id", integer(), 0)
    .option("--fill", "repeat the last bot in the empty seats")
    .option("-p, --position <seat>", "move the first bot to this seat", integer(-MAX_SETTING), 0)
    .option("--serial", "let one bot think at a time")
    .option("--end_wait <seconds>", "time for bots to read the end message", fraction, 0)
    .optionsGroup("Output:")
    .option("-l, --log_dir <folder>", "where to write files")
    .option("-R, --log_replay", "write ID.replay (the default without -S)")
    .option("-S, --log_stream", "write ID.stream")
    .option("-I, --log_input", "write ID.botN.input")
    .option("-O, --log_output", "write ID.botN.output")
    .option("-E, --log_error", "write ID.botN.error")
    .option("-e, --log_stderr", "print the bots' errors too")
    .option("-o, --log_stdout", "print the replay or stream too")
    .option("-v, --verbose", "print each turn's figures")
    .option("--capture_errors", "keep the bots' errors in the replay")
    .option("--html <file>", "write a viewer page of this name beside the replay")
    .option("--nolaunch", "has no effect: a browser is never opened");
}

export function createCommand(): Command {
  const command = new Command("halyard engine ants")
    .description("Stands in for playgame.py.")
    .argument("[bot...]", "one command for each player")
    .configureOutput({
      outputError: (text: string, write: (text: string) => void): void => write(printableLines(text)),
    })
    .exitOverride();
  defineGameFlags(command);
  defineRunFlags(command);
  return command.option("--force", "let a file replace one of another kind, though never an input");
}

/** Python's optparse takes any unique prefix of a long flag, and two words for a range. Commander does neither. */
function inCommanderForm(args: readonly string[], options: readonly Option[]): string[] {
  const waiting = [...args];
  const words: string[] = [];
  for (let word = waiting.shift(); word !== undefined; word = waiting.shift()) {
    const [, name, value] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const matches = options.filter((option: Option): boolean => option.long?.startsWith(name) === true);
    if (name === undefined || matches.length !== 1) {
      words.push(word);
      continue;
    }
    if (value !== undefined) waiting.unshift(value);
    const [{ long, flags, required }] = matches;
    const values = waiting.splice(0, flags.endsWith(RANGE) ? 2 : Number(required || value !== undefined));
    words.push(values.length > 0 ? `${long}=${values.join(" ")}` : `${long}`);
  }
  return words;
}

/** Throws a `CommanderError` once it has printed the help or the fault. */
export function parseFlags(command: Command, args: readonly string[]): Flags {
  command.parse(inCommanderForm(args, command.options), { from: "user" });
  return { ...command.opts<Flags>(), bots: command.args };
}
