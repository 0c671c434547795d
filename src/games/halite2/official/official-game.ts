import type { Game } from "../../../core/game.js";
import type { Answer } from "../../../core/match.js";
import { printable } from "../../../core/text.js";
import { writeWhole } from "../../../io/whole-file.js";
import type { OfficialFlags } from "../../../match/official/flags.js";
import { OfficialSeat } from "../../../match/official/official-seat.js";
import { prepareReplayFolder } from "../../../match/official/replay-folder.js";
import { runMatch } from "../../../match/run-match.js";
import { generateMap } from "../map/generate.js";
import { readName } from "../protocol/judge-reply.js";
import { MAP_GENERATOR } from "../replay/format.js";
import { writeOfficialJson } from "../replay/official-json.js";
import type { Constants } from "../rules/constants.js";
import { MODERN } from "../rules/imitation/profiles.js";
import { type Entrant, Halite2Match } from "../rules/match.js";
import { Commentary } from "./commentary.js";
import { GameLog } from "./game-log.js";

export interface Halite2Flags extends OfficialFlags {
  readonly constantsfile?: string;
  readonly printConstants?: boolean;
  readonly compression: boolean;
  readonly log?: boolean;
}

export interface OfficialGame {
  readonly game: Game;
  readonly flags: Halite2Flags;
  readonly constants: Constants;
  readonly commands: readonly string[];
  /** They stand only under `--override`. */
  readonly names: readonly string[];
}

/** Plays one game, with the official program's output and files. */
export async function playOfficialGame(request: OfficialGame): Promise<void> {
  const { game, flags, commands } = request;
  const startedAt = Math.floor(Date.now() / 1000);
  const match = createMatch(request);
  const replayFolder = flags.noreplay ? null : prepareReplayFolder(flags.replaydirectory);
  const seats = commands.map(
    (command: string, seat: number): OfficialSeat =>
      new OfficialSeat(game, command, (): boolean => match.entrants[seat].ejection !== null),
  );
  const commentary = flags.quiet ? null : new Commentary(match, seats);
  const log = new GameLog(match, seats);
  commentary?.open(commands, flags.seed);
  await runMatch(match, seats, {
    timeLimits: !flags.timeout,
    onTurn(turn: number, answers: readonly (Answer | null)[]): void {
      commentary?.describeTurn(turn, answers);
      log.addTurn(turn, answers);
    },
  });
  commentary?.quoteLastWords();
  if (match.isAbandoned) console.log("Game aborted by player.");

  const replay = replayFolder === null ? "" : await saveReplay(match, flags, replayFolder, startedAt);
  const logs = log.save(flags.log === true, startedAt);
  if (commentary === null) printResult(match, flags.seed, replay, logs);
  else commentary.close();
}

function createMatch({ flags, constants, commands, names }: OfficialGame): Halite2Match {
  const { seed, dimensions: size } = flags;
  const playerCount = commands.length;
  const homeCount = playerCount === 1 ? flags.nplayers : playerCount;
  return new Halite2Match({
    layout: generateMap({ seed, size, homeCount, playerCount, constants }),
    constants,
    profile: MODERN,
    seed,
    record: !flags.noreplay,
    names: names.map((name: string): string => readName([name])),
    overrideNames: flags.override,
  });
}

/** Gives the file's path, or the empty string if the game was not worth keeping. */
async function saveReplay(
  match: Halite2Match,
  { quiet, seed, compression }: Halite2Flags,
  folder: string,
  startedAt: number,
): Promise<string> {
  const turnsPlayed = match.turn - 1;
  const hasEjections = match.entrants.some(({ ejection }: Entrant): boolean => ejection !== null);
  if (!quiet && turnsPlayed <= 1 && hasEjections) {
    console.log("Skipping replay (bot errored on first turn).");
    return "";
  }
  const { width, height } = match.world;
  const path = `${folder}replay-${localTimestamp(new Date())}--${seed}-${width}-${height}-${startedAt}.hlt`;
  writeWhole(path, await match.encodeReplay(compression));
  if (!quiet) console.log(`Map seed was ${seed}\nOpening a file at ${printable(path)}`);
  return path;
}

/** As `20171225-093000+0100`. */
function localTimestamp(now: Date): string {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const [zone] = /[-+]\d{4}/.exec(now.toTimeString()) ?? [];
  return `${local.slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}${zone}`;
}

function printResult(match: Halite2Match, seed: number, replay: string, logs: Record<string, string>): void {
  const result = {
    error_logs: logs,
    gameplay_parameters: match.world.constants,
    map_generator: MAP_GENERATOR,
    map_height: match.world.height,
    map_seed: seed,
    map_width: match.world.width,
    replay,
    stats: match.stats(),
  };
  console.log(writeOfficialJson(result, 4));
}
