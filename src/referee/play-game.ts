import type { Game } from "../core/game.js";
import type { Match, MatchOptions } from "../core/match.js";
import type { BotSource } from "./bots/bot-source.js";
import { type NamedSeat, prepareSeat } from "./create-seat.js";
import type { ModuleSeatOptions } from "./module-seat.js";
import { type PlayerResult, type RunOptions, runMatch } from "./run-match.js";
import type { Seat } from "./seat.js";

export interface GameOptions extends Omit<MatchOptions, "names">, RunOptions {
  /** The backend, log and so on of each seat. */
  readonly seatOptions?: (seat: number) => ModuleSeatOptions;
}

export interface PlayedGame {
  readonly match: Match;
  readonly players: readonly PlayerResult[];
}

/** Starts the bots, in seat order, and plays one game between them. */
export async function playGame(
  game: Game,
  sources: readonly BotSource[],
  options: GameOptions,
): Promise<PlayedGame> {
  const { seed, size, map, record, timeLimits } = options;
  const prepared: NamedSeat[] = [];
  for (const [seat, source] of sources.entries()) {
    prepared.push(await prepareSeat(game, source, { timeLimits, ...options.seatOptions?.(seat) }));
  }
  const names = prepared.map(({ name }: NamedSeat): string => name);
  const match = game.createMatch({ names, seed, size, map, record });
  const seats = prepared.map((seat: NamedSeat): Seat => seat.open());
  return { match, players: await runMatch(match, seats, options) };
}
