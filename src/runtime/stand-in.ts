import type { BotDefinition } from "../core/bot.js";
import type { ParameterValues } from "../core/parameters.js";
import type { Tools } from "../core/tools.js";
import { resolveParameters } from "./parameter-values.js";

/**
 * Lets another bot give a turn's orders, with its own parameters and memory: as a model of an opponent on
 * a simulated turn, or as a base on the real one. Its `setup` runs on the first turn that it is given.
 */
export function standIn<Name extends string, Turn extends Pick<Tools<Name>, "parameters">, Memory>(
  bot: BotDefinition<Turn, Name, Memory>,
  values?: Partial<ParameterValues<Name>>,
): (turn: Omit<Turn, "parameters" | "simulate">) => void {
  const parameters = resolveParameters(bot, values as ParameterValues | undefined);
  let state: { readonly memory: Memory } | null = null;
  return (given: Omit<Turn, "parameters" | "simulate">): void => {
    const turn = given as Turn;
    const own = turn.parameters;
    Object.assign(turn, { parameters });
    try {
      state ??= { memory: bot.setup?.(turn) as Memory };
      bot.play(turn, state.memory);
    } finally {
      Object.assign(turn, { parameters: own });
    }
  };
}
