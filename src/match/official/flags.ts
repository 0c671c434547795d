import { Command, CommanderError, InvalidArgumentError } from "commander";
import { InputError, isErrorOf } from "../../core/errors.js";
import type { Size } from "../../core/match.js";
import { printableLines } from "../../core/text.js";

/** The flags that both official `halite` programs take, under their long names. */
export interface OfficialFlags {
  /** Absent for "0 0" too. */
  readonly dimensions?: Size;
  /** From the clock if the flag was 0 or absent. */
  readonly seed: number;
  readonly nplayers: number;
  readonly replaydirectory: string;
  readonly quiet?: boolean;
  readonly override?: boolean;
  /** Turns the time limits off. */
  readonly timeout?: boolean;
  readonly noreplay?: boolean;
}

/** A command with the shared flags, to which a game adds its own. An unknown flag is a bot command. */
export function createOfficialCommand(game: string, version: string): Command {
  return new Command(`halyard engine ${game}`)
    .argument("[bots...]", "one shell command for each bot")
    .option("-d, --dimensions <size>", 'the size of the map, as one argument: "W H"', parseDimensions)
    .option("-s, --seed <number>", "the map's seed; 0 takes one from the clock", parseUnsigned, 0)
    .option("-n, --nplayers <number>", "let one bot play alone on a map for this many", parseUnsigned, 1)
    .option("-i, --replaydirectory <folder>", "where the replay goes", ".")
    .option("-q, --quiet", "print output for programs")
    .option("-o, --override", "follow each command with a name that replaces the bot's own")
    .option("-t, --timeout", "turn the time limits off")
    .option("-r, --noreplay", "write no replay")
    .version(`\nhalite  version: ${version}\n`, "--version")
    .allowUnknownOption()
    .exitOverride();
}

/** Parses `args` and hands them to `run`. As with the official programs, bad usage gives status 1. */
export async function runOfficialCommand<Flags extends OfficialFlags>(
  command: Command,
  args: readonly string[],
  run: (flags: Flags, operands: string[]) => Promise<number>,
): Promise<number> {
  try {
    command.parse(splitJoinedValues(command, args), { from: "user" });
    const flags = command.opts() as Flags;
    const { width, height } = flags.dimensions ?? {};
    const dimensions = width || height ? flags.dimensions : undefined;
    return await run({ ...flags, dimensions, seed: flags.seed || clockSeed() }, command.args);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    if (!isErrorOf(InputError, error)) throw error;
    process.stderr.write(`halyard: ${printableLines(error.message)}\n`);
    return 1;
  }
}

/** The official parser takes a flag and its value in one argument, `"-d 30 30"`, and scripts rely on it. */
function splitJoinedValues(command: Command, args: readonly string[]): string[] {
  return args.flatMap((arg: string): string[] => {
    const [, flag, value] = /^(-\S+) (.+)$/s.exec(arg) ?? [];
    const takesValue = command.options.some(
      ({ short, long, required }: Command["options"][0]): boolean =>
        required && flag !== undefined && (flag === short || flag === long),
    );
    return takesValue ? [flag, value] : [arg];
  });
}

function clockSeed(): number {
  return Math.floor((performance.timeOrigin + performance.now()) * 1000) % (2 ** 32 - 1);
}

/** A negative number wraps around, as it does in C++. */
function parseUnsigned(text: string): number {
  if (/^\s*[-+]?\d+\s*$/.test(text) && Math.abs(Number(text)) < 2 ** 32) return Number(text) >>> 0;
  throw new InvalidArgumentError(`It must be a whole number up to ${2 ** 32 - 1}.`);
}

function parseDimensions(text: string): Size {
  const [, width, height] = /^\s*(\d+)\s+(\d+)\s*$/.exec(text) ?? [];
  if (width === undefined) throw new InvalidArgumentError('It must be two whole numbers, such as "30 30".');
  return { width: Number(width), height: Number(height) };
}
