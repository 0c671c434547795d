import type { Game } from "../core/game.js";
import type { Match, MatchOptions } from "../core/match.js";
import type { BotSource } from "../loader/bot-source.js";
import { type PlayerResult, type RunOptions, runMatch } from "./run-match.js";
import { type NamedSeat, openSeat, type SeatOptions } from "./seats/create-seat.js";
import type { Seat } from "./seats/seat.js";

export type TableOptions = Omit<MatchOptions, "names"> & RunOptions;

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
  const { timeLimits, seatOptions } = options;
  const openers = sources.map(
    (source: BotSource, seat: number) => (): Promise<NamedSeat> =>
      openSeat(game, source, { timeLimits, ...seatOptions?.(seat) }),
  );
  return playSeats(game, openers, options);
}

/** Opens the seats in order, plays one game, and closes them however it ends. */
export async function playSeats(
  game: Game,
  openers: readonly (() => Promise<NamedSeat>)[],
  options: TableOptions,
): Promise<PlayedGame> {
  const { seed, size, map, record } = options;
  const names: string[] = [];
  const seats: Seat[] = [];
  try {
    for (const open of openers) {
      const { name, seat } = await open();
      names.push(name);
      seats.push(seat);
    }
    const match = game.createMatch({ names, seed, size, map, record });
    return { match, players: await runMatch(match, seats, options) };
  } finally {
    await Promise.all(seats.map((seat: Seat): unknown => seat.close(null)));
  }
}
