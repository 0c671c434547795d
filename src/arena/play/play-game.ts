import * as v from "valibot";
import { summariseLatency } from "../../core/latency.js";
import type { BotSource } from "../../loader/bot-source.js";
import { resolveBot } from "../../loader/resolve-bot.js";
import { playSources } from "../../match/play-seats.js";
import type { PlayerResult } from "../../match/run-match.js";
import type { ModuleSeatOptions } from "../../match/seats/module-seat.js";
import { LogFile } from "../../runtime/log-file.js";
import { Sketchbook } from "../../viewer/sketchbook.js";
import { BOTS, checkOptions, checkSeats, GAME_OPTIONS, randomSeed, venueOf } from "../options.js";
import { namesReferee } from "../referee/referee-file.js";
import { planFiles, saveFiles } from "./files.js";
import type { PlayerReport, PlayOptions, PlayReport } from "./play-types.js";

const OPTIONS: v.ObjectEntries = {
  ...GAME_OPTIONS,
  replay: v.string(),
  view: v.union([v.string(), v.boolean()]),
  annotate: v.boolean(),
  logs: v.string(),
  onTurn: v.function(),
};

/** Plays one game. Once `signal` is aborted, it ends the bots after the turn under way, and rejects. */
export async function playGame(options: PlayOptions): Promise<PlayReport> {
  checkOptions(options, { bots: BOTS }, OPTIONS);
  if (namesReferee(options.game)) return (await import("./play-with-referee.js")).playWithReferee(options);
  const venue = await venueOf(options);
  const { game, conditions, start } = venue;
  if (start) checkSeats(venue, options.bots.length);
  const { backend } = conditions;
  const { seed = randomSeed() } = options;
  const sources = await Promise.all(
    options.bots.map((bot: string): Promise<BotSource> => resolveBot(game.name, bot)),
  );
  const files = await planFiles(options, sources, `${game.name}-${seed}`);
  const record = files.replay !== null || files.page !== null;
  const sketchbook = options.annotate ? new Sketchbook(sources.length) : null;
  const logs = files.logs.map((path: string): LogFile => new LogFile(path));

  let turns = 0;
  const played = await playSources(game, sources, {
    ...conditions,
    start,
    seed,
    record,
    seatOptions: (seat: number): ModuleSeatOptions => ({
      backend,
      log: logs[seat].write,
      draw: sketchbook?.penFor(seat),
      warmUp: true,
    }),
    onTurn: (turn: number): void => {
      options.signal?.throwIfAborted();
      turns = turn;
      sketchbook?.endTurn(turn);
      options.onTurn?.(turn);
    },
  });
  if (record) await saveFiles(files, played, sketchbook);
  const players = played.players.map(
    (player: PlayerResult, seat: number): PlayerResult => ({
      ...player,
      warnings: [...player.warnings, ...(sketchbook?.warnings(seat) ?? [])],
    }),
  );
  return {
    game: game.name,
    seed,
    backend,
    turns,
    units: game.units,
    replay: files.replay?.path ?? null,
    page: files.page?.path ?? null,
    players: describePlayers(players, logs),
  };
}

function describePlayers(players: readonly PlayerResult[], logs: readonly LogFile[]): PlayerReport[] {
  return players.map(
    (player: PlayerResult, seat: number): PlayerReport => ({
      id: player.id,
      name: player.name,
      rank: player.rank,
      ...(player.score !== undefined && { score: player.score }),
      ejected: player.ejected,
      latency: summariseLatency(player.turnMs),
      peakUnits: player.peakUnits,
      stderrTail: player.ejected === null ? null : player.stderrTail,
      warnings: player.warnings,
      log: logs[seat].wasWritten ? logs[seat].path : null,
    }),
  );
}
