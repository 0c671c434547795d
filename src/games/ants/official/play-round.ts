import type { Game } from "../../../core/game.js";
import type { Output } from "../../../io/whole-file.js";
import { runMatch } from "../../../match/run-match.js";
import { writePage } from "../../../viewer/write-page.js";
import { replayText } from "../replay/write-replay.js";
import { AntsMatch } from "../rules/ants-match.js";
import type { Referee } from "../rules/referee.js";
import type { Setup } from "../rules/setup.js";
import { type BotCommand, seatBots } from "./bot-command.js";
import { BotLog } from "./bot-log.js";
import type { Flags } from "./flags.js";
import type { Outputs } from "./outputs.js";
import { PlaygameSeat } from "./playgame-seat.js";
import { progressText, resultsText, turnLabel } from "./progress.js";
import { streamOpening, streamUpdate } from "./stream.js";

export interface Round {
  readonly game: Game;
  readonly flags: Flags;
  readonly bots: readonly BotCommand[];
  readonly outputs: Outputs;
  readonly page: Output | null;
  /** The replay's fields that the referee does not know. */
  readonly labels: { readonly game_id: number; readonly playernames: readonly (string | null)[] };
}

function waitingText({ end_wait: seconds }: Flags): string {
  if (seconds === 0) return "";
  return `waiting ${Number.isInteger(seconds) ? seconds.toFixed(1) : seconds} seconds for bots to process end turn\n`;
}

function eliminationsText({ board, endMessages }: Referee, flags: Flags): string {
  const lines = [...endMessages.keys()]
    .filter((player: number): boolean => board.players[player].lastTurn === board.turn)
    .map((player: number): string => `${turnLabel(board.turn)} bot ${player} eliminated\n`);
  return lines.length === 0 ? "" : lines.join("") + waitingText(flags);
}

export async function playRound(
  { game, flags, bots, outputs, page, labels }: Round,
  setup: Setup,
): Promise<void> {
  const match = new AntsMatch(setup);
  const { referee } = match;
  const logs = [...referee.board.players.keys()].map(
    (player: number): BotLog => new BotLog(player, flags, outputs),
  );
  const seats = seatBots(bots, logs.length, flags.position).map(
    ({ line, cwd }: BotCommand, player: number): PlaygameSeat =>
      new PlaygameSeat(game, line, {
        cwd,
        endWaitMs: 1000 * flags.end_wait,
        onInput: logs[player].input,
        onStderr: (text: string): void => logs[player].noteStderr(text),
      }),
  );
  referee.onTurn = (): void => {
    for (const log of logs) log.noteTurn(referee);
    outputs.progress(eliminationsText(referee, flags) + progressText(referee));
  };
  outputs.progress(`running for ${flags.turns} turns\n`);
  outputs.stream?.(streamOpening(referee));
  await runMatch(match, seats, {
    serial: flags.serial,
    onTurn: (): void => outputs.stream?.(streamUpdate(referee)),
  });
  for (const log of logs) log.endLine();
  outputs.progress(resultsText(referee) + waitingText(flags));
  const errors = flags.capture_errors && logs.map((log: BotLog): string => log.capturedErrors);
  const text = replayText(referee, { ...labels, errors });
  outputs.replay(text);
  if (page === null) return;
  const document: unknown = JSON.parse(text);
  writePage(page, { game, replay: game.openReplay(document) }, null);
}
