import type { Clocks, Size } from "../core/match.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { playSeats } from "../match/play-seats.js";
import type { PlayerResult } from "../match/run-match.js";
import { type NamedSeat, openSeat } from "../match/seats/create-seat.js";
import { type DefinedBot, gameOfBot, TestedBot, type TestOptions } from "./tested-bot.js";

export interface QuickGameOptions extends TestOptions, Clocks {
  /** 1 by default. */
  readonly seed?: number;
  /** Drawn from the seed by default. */
  readonly size?: Size;
}

export interface QuickGameResult {
  /** 1 is best. */
  readonly rank: number;
  /** First, with nobody else first. */
  readonly won: boolean;
  /** How many turns the bot played. */
  readonly turns: number;
}

/**
 * Plays one game with the bot in the first seat. Opponents are named as on the command line. Throws whatever
 * the bot throws, and throws if anybody is ejected, since such a game shows nothing.
 */
export async function quickGame<Turn, Memory>(
  bot: DefinedBot<Turn, Memory>,
  opponents: readonly string[],
  options: QuickGameOptions = {},
): Promise<QuickGameResult> {
  const { seed = 1, size, backend, timeLimits = false, turnTimeMs, maxTurns } = options;
  const game = await gameOfBot(bot);
  const tested = new TestedBot(bot, options);
  const openers = [
    async (): Promise<NamedSeat> => ({ name: bot.name, seat: tested.seat }),
    ...opponents.map(
      (opponent: string) => async (): Promise<NamedSeat> =>
        openSeat(game, await resolveBot(game.name, opponent), { backend, timeLimits, turnTimeMs }),
    ),
  ];
  const onTurn = (): void => tested.rethrow();
  const { players } = await playSeats(game, openers, {
    seed,
    size,
    record: false,
    backend,
    timeLimits,
    turnTimeMs,
    maxTurns,
    onTurn,
  });

  for (const { name, ejected } of players)
    if (ejected !== null) throw new Error(`${name} was ejected: ${ejected}`);
  const [{ rank, turnMs }, ...others] = players;
  const won = others.every((other: PlayerResult): boolean => other.rank > rank);
  return { rank, won, turns: turnMs.length };
}
