import type { Game } from "../../../core/game.js";
import { checkShape } from "../../../io/check-shape.js";
import { blamingFile, readText } from "../../../io/files.js";
import { createOfficialCommand, runOfficialCommand } from "../../../match/official/flags.js";
import { ENGINE_VERSION } from "../replay/format.js";
import { writeOfficialJson } from "../replay/official-json.js";
import { type Constants, constantsSchema, STANDARD_CONSTANTS } from "../rules/constants.js";
import { type Halite2Flags, playOfficialGame } from "./official-game.js";

const MAX_CONSTANTS_BYTES: number = 2 ** 20;

/** Stands in for the official `halite` program. */
export function runEngine(game: Game, args: readonly string[]): Promise<number> {
  const command = createOfficialCommand(game.name, ENGINE_VERSION)
    .option("--constantsfile <file>", "a JSON object of constants to change")
    .option("--print-constants", "print the standard constants and exit")
    .option("--no-compression", "write the replay as plain JSON")
    .option("--log", "write a log for every player, not only for ejected ones");
  return runOfficialCommand(
    command,
    args,
    (flags: Halite2Flags, operands: string[]): Promise<number> => run(game, flags, operands),
  );
}

async function run(game: Game, flags: Halite2Flags, operands: readonly string[]): Promise<number> {
  if (flags.printConstants) {
    console.log(writeOfficialJson(STANDARD_CONSTANTS, 4));
    return 0;
  }
  const constants =
    flags.constantsfile === undefined ? STANDARD_CONSTANTS : readConstants(flags.constantsfile);
  const listing = flags.constantsfile === undefined ? "all default" : `\n${writeOfficialJson(constants, 4)}`;
  if (!flags.quiet) console.log(`Game constants: ${listing}`);

  const stride = flags.override ? 2 : 1;
  const commands = operands.filter((_: string, index: number): boolean => index % stride === 0);
  const names = operands.filter((_: string, index: number): boolean => index % stride === stride - 1);
  const complaint = complaintAboutSeats(flags, operands.length, stride);
  if (complaint !== null) {
    console.log(complaint);
    return 1;
  }
  await playOfficialGame({ game, flags, constants, commands, names });
  return 0;
}

function readConstants(path: string): Constants {
  const text = readText(path, MAX_CONSTANTS_BYTES);
  return blamingFile(path, (): Constants => checkShape(constantsSchema, JSON.parse(text)));
}

/** In the official program's words. */
function complaintAboutSeats(
  { nplayers, override }: Halite2Flags,
  count: number,
  stride: number,
): string | null {
  if (count === 1) {
    if (nplayers !== 2 && nplayers !== 4) return "Must have either 2 or 4 players for map creation.";
    if (!override) return null;
    return "Invalid number of player parameters with override switch enabled.  Override intended for server use only.";
  }
  if (count !== 2 * stride && count !== 4 * stride)
    return "Must have either 2 or 4 players, or a solo player.";
  if (nplayers === 1) return null;
  return "\nOnly single-player mode enables specified n-player maps.  When entering multiple bots, please do not try to specify n.\n";
}
