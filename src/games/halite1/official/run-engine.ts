import type { Game } from "../../../core/game.js";
import type { Answer } from "../../../core/match.js";
import { writeWhole } from "../../../io/whole-file.js";
import {
  createOfficialCommand,
  type OfficialFlags,
  runOfficialCommand,
} from "../../../match/official/flags.js";
import { OfficialSeat } from "../../../match/official/official-seat.js";
import { prepareReplayFolder } from "../../../match/official/replay-folder.js";
import { runMatch } from "../../../match/run-match.js";
import { abandonSquares } from "../board.js";
import { generateMap, ladderSize } from "../map/generate.js";
import { Halite1Match } from "../rules/match.js";
import { ejectionLog } from "./ejection-log.js";
import { type Lineup, readLineup } from "./lineup.js";
import { normalResults, progressLines, quietResults } from "./report.js";

const OFFICIAL_VERSION = "1.2";

/** Stands in for the official `halite` program. */
export function runEngine(game: Game, args: readonly string[]): Promise<number> {
  const command = createOfficialCommand(game.name, OFFICIAL_VERSION);
  return runOfficialCommand(command, args, async (flags: OfficialFlags, bots: string[]): Promise<number> => {
    const lineup = readLineup(flags, bots);
    printLines(lineup.echo);
    if (lineup.refusal === null) await runGame(game, flags, lineup);
    else printLines([lineup.refusal]);
    return lineup.refusal === null ? 0 : 1;
  });
}

async function runGame(game: Game, flags: OfficialFlags, lineup: Lineup): Promise<void> {
  const { seed } = flags;
  const gameId = Math.floor(Date.now() / 1000);
  const map = generateMap(seed, flags.dimensions ?? ladderSize(seed), lineup.mapPlayers);
  for (let id = lineup.commands.length + 1; id <= lineup.mapPlayers; id++) abandonSquares(map, id);
  const folder = flags.noreplay ? null : prepareReplayFolder(flags.replaydirectory);
  printLines([`${map.width} ${map.height}`]);

  const match = new Halite1Match(map, lineup.commands, folder !== null);
  const logs = await play(game, match, flags, lineup);

  const replayPath = folder === null ? null : `${folder}${gameId}-${seed}.hlt`;
  if (replayPath !== null) writeWhole(replayPath, await match.encodeReplay());
  const logPaths = new Map<number, string>();
  for (const id of logs.keys()) logPaths.set(id, `${id}-${gameId}.log`);
  process.stdout.write((flags.quiet ? quietResults : normalResults)({ match, seed, replayPath, logPaths }));
  for (const [id, path] of logPaths) writeWhole(path, logs.get(id) as string);
}

/** Resolves to the log of each ejected player, by id. */
async function play(
  game: Game,
  match: Halite1Match,
  flags: OfficialFlags,
  { commands, names }: Lineup,
): Promise<Map<number, string>> {
  const narrate = flags.quiet ? (): void => {} : printLines;
  const isEjected = (seat: number): boolean => match.players[seat].ejected !== null;
  const seats = commands.map(
    (command: string, seat: number): OfficialSeat =>
      new OfficialSeat(game, command, (): boolean => isEjected(seat)),
  );
  const histories = commands.map((): Answer[] => []);
  narrate(commands.map((_: string, seat: number): string => `Init Message sent to player ${seat + 1}.`));
  await runMatch(match, seats, {
    timeLimits: !flags.timeout,
    onTurn(turn: number, answers: readonly (Answer | null)[]): void {
      for (const [seat, answer] of answers.entries()) if (answer !== null) histories[seat].push(answer);
      narrate(progressLines(match, turn, answers));
    },
  });

  const logs = new Map<number, string>();
  for (const [seat, player] of match.players.entries()) {
    if (names !== null) player.name = names[seat];
    if (isEjected(seat)) logs.set(player.id, ejectionLog(histories[seat], seats[seat].lastWords));
  }
  return logs;
}

function printLines(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}
