import type { OfficialFlags } from "../../../match/official/flags.js";
import { MAX_PLAYERS } from "../board.js";
import { cutName } from "../protocol/reply.js";

export interface Lineup {
  readonly commands: readonly string[];
  /** With `--override`. */
  readonly names: readonly string[] | null;
  /** How many players the map is made for. */
  readonly mapPlayers: number;
  /** What the official program prints as it starts the bots. */
  readonly echo: readonly string[];
  /** What it then prints before it gives up, if it does. */
  readonly refusal: string | null;
}

export function readLineup(flags: OfficialFlags, operands: readonly string[]): Lineup {
  const everyOther = (first: number): string[] =>
    operands.filter((_: string, index: number): boolean => index % 2 === first);
  const isUnpaired = flags.override === true && (operands.length < 4 || operands.length % 2 === 1);
  const commands = isUnpaired ? [] : flags.override ? everyOther(0) : operands;
  const mapPlayers = commands.length > 1 ? commands.length : flags.nplayers;
  const echoCount = (flags.override ? 0 : 1) + (flags.quiet ? 0 : 1);
  return {
    commands,
    names: flags.override ? everyOther(1).map(cutName) : null,
    mapPlayers,
    echo: commands.flatMap((command: string): string[] => Array(echoCount).fill(command)),
    refusal: refusalOf(flags, commands.length, mapPlayers),
  };
}

function refusalOf(flags: OfficialFlags, botCount: number, mapPlayers: number): string | null {
  if (botCount === 0) {
    return flags.override
      ? "Invalid number of player parameters with override switch enabled.  Override intended for server use only."
      : "Please provide the launch command string for at least one bot.\nUse the --help flag for usage details.";
  }
  if (botCount > 1 && flags.nplayers !== 1) {
    return "\nOnly single-player mode enables specified n-player maps.  When entering multiple bots, please do not try to specify n.\n";
  }
  const isPlayable = mapPlayers >= 1 && mapPlayers <= MAX_PLAYERS;
  return isPlayable ? null : "\nA map can only accommodate between 1 and 6 players.\n";
}
