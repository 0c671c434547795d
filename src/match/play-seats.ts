import type { Game } from "../core/game.js";
import type { Match, MatchOptions } from "../core/match.js";
import type { Replay } from "../core/replay.js";
import type { BotSource } from "../loader/bot-source.js";
import { type LoopOptions, type PlayerResult, runMatch } from "./run-match.js";
import { type NamedSeat, openSeat, type SeatOptions } from "./seats/create-seat.js";
import type { Seat } from "./seats/seat.js";

/** A recorded game, and the first turn in which the new bots' orders count. */
export interface Start {
  readonly replay: Replay;
  readonly turn: number;
}

export interface TableOptions extends Omit<MatchOptions, "names">, LoopOptions {
  readonly start?: Start;
}

export interface SourcesOptions extends TableOptions {
  /** The backend, log and so on of each seat. */
  readonly seatOptions?: (seat: number) => SeatOptions;
}

export interface PlayedGame {
  readonly match: Match;
  readonly players: readonly PlayerResult[];
}

/** Starts the bots, in seat order, and plays one game between them. */
export function playSources(
  game: Game,
  sources: readonly BotSource[],
  options: SourcesOptions,
): Promise<PlayedGame> {
  const openers = sources.map(
    (source: BotSource, seat: number) => (): Promise<NamedSeat> =>
      openSeat(game, source, { ...seatOptionsOf(options), ...options.seatOptions?.(seat) }),
  );
  return playSeats(game, openers, options);
}

/** What every bot at a table must know. */
export function seatOptionsOf({ timeLimits, turnTimeMs, start, seed }: TableOptions): SeatOptions {
  // A bot draws its chances from the set-up message, which is the same in every game from one replay.
  return { timeLimits, turnTimeMs, seed: start && seed };
}

export function startMatch(game: Game, names: readonly string[], options: TableOptions): Match {
  const { seed, size, map, record, turnTimeMs, maxTurns, backend, start } = options;
  const common = { names, seed, record, turnTimeMs, maxTurns, backend };
  return start
    ? start.replay.resume({ ...common, turn: start.turn })
    : game.createMatch({ ...common, size, map });
}

/** Opens the seats in order, plays one game, and closes them however it ends. */
export async function playSeats(
  game: Game,
  openers: readonly (() => Promise<NamedSeat>)[],
  options: TableOptions,
): Promise<PlayedGame> {
  const names: string[] = [];
  const seats: Seat[] = [];
  try {
    for (const open of openers) {
      const { name, seat } = await open();
      names.push(name);
      seats.push(seat);
    }
    const match = startMatch(game, names, options);
    return { match, players: await runMatch(match, seats, options) };
  } finally {
    await Promise.all(seats.map((seat: Seat): unknown => seat.close(null)));
  }
}
