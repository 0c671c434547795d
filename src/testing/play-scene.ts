import type { DefinedBot } from "./tested-bot.js";

/** Runs the bot's `setup` and then its `play` on a turn from `createTurn`. Returns the bot's memory. */
export function playScene<Turn, Memory>(bot: DefinedBot<Turn, Memory>, turn: Turn): Memory {
  const memory = bot.setup?.(turn) as Memory;
  bot.play(turn, memory);
  return memory;
}
