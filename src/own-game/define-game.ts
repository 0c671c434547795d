import type { BotDefinition, Sdk } from "../core/bot.js";
import type { Game } from "../core/game.js";
import type { Message } from "../core/protocol.js";
import type { GameDefinition } from "../core/rules.js";
import { createSdk, type Turn } from "./sdk.js";

export type GameBot<View, Order, Kernels, Parameter extends string, Memory> = BotDefinition<
  Turn<View, Order, Kernels, Parameter>,
  Parameter,
  Memory
> & { readonly sdk: Sdk };

export interface DefinedGame<State, View, Order, Kernels = undefined>
  extends GameDefinition<State, View, Order, Kernels> {
  /** Makes a bot, to be a module's default export. */
  defineBot<Parameter extends string = never, Memory = void>(
    definition: BotDefinition<Turn<View, Order, Kernels, Parameter>, Parameter, Memory>,
  ): GameBot<View, Order, Kernels, Parameter, Memory>;
}

/** Makes a game, to be a module's default export. The kit referees it by its rules. */
export function defineGame<State, View, Order, Kernels = undefined>(
  definition: GameDefinition<State, View, Order, Kernels>,
): DefinedGame<State, View, Order, Kernels>;
/** For a game that must match another engine's protocol and replays, and so brings its own `Match` and `Sdk`. */
export function defineGame<M extends Message>(game: Game<M>): Game<M>;
export function defineGame(definition: GameDefinition | Game): object {
  if ("createMatch" in definition) return definition;
  const sdk = createSdk(definition);
  return { ...definition, defineBot: (bot: object): object => ({ ...bot, sdk }) };
}
