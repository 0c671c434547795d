import type { Bot, BotDefinition, Sdk } from "../core/bot.js";
import type { Game } from "../core/game.js";
import type { Clocks } from "../core/match.js";
import type { ParameterValues } from "../core/parameters.js";
import type { Backend } from "../core/tools.js";
import { gameNamed } from "../loader/games.js";
import { ModuleSeat } from "../match/seats/module-seat.js";
import { gameOf } from "../own-game/rules-game.js";

/** What any game's `defineBot` returns. */
export type DefinedBot<Turn, Memory> = BotDefinition<Turn, never, Memory> & { readonly sdk: Sdk };

export interface TestOptions extends Pick<Clocks, "turnTimeMs"> {
  /** `wasm` by default. */
  readonly backend?: Backend;
  /** Laid over the bot's declared values. */
  readonly parameters?: ParameterValues;
  /** Off by default, so that a slow machine or a breakpoint changes nothing. */
  readonly timeLimits?: boolean;
}

export async function gameOfBot({ sdk }: { readonly sdk: Sdk }): Promise<Game> {
  return sdk.definition === undefined ? gameNamed(sdk.game) : gameOf(sdk.definition);
}

/** A bot in a seat, watched: a game survives a strategy that throws, but a test must not. */
export class TestedBot<Turn, Memory> {
  readonly seat: ModuleSeat;
  /** What `play` was last given. */
  latest: { readonly turn: Turn; readonly memory: Memory } | null = null;
  private thrown: { readonly error: unknown } | null = null;

  constructor(
    bot: DefinedBot<Turn, Memory>,
    { backend, parameters, timeLimits = false, turnTimeMs }: TestOptions,
  ) {
    const watched: Bot = {
      ...bot,
      setup: (turn: Turn): unknown => this.watch((): unknown => bot.setup?.(turn)),
      play: (turn: Turn, memory: Memory): unknown => {
        this.latest = { turn, memory };
        return this.watch((): unknown => bot.play(turn, memory));
      },
    };
    const log = process.stdout.write.bind(process.stdout);
    this.seat = new ModuleSeat(watched, { backend, parameters, timeLimits, turnTimeMs, log });
  }

  /** Throws the first thing that the strategy threw, if any. */
  rethrow(): void {
    if (this.thrown !== null) throw this.thrown.error;
  }

  private watch(strategy: () => unknown): unknown {
    try {
      return strategy();
    } catch (error) {
      this.thrown ??= { error };
      return undefined;
    }
  }
}
