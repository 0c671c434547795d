import { refusingMismatches } from "../backend/mismatch-watch.js";
import type { Tools } from "../core/tools.js";
import { SceneDeadline } from "../runtime/scene-tools.js";
import type { DefinedBot } from "./tested-bot.js";

/** Runs the bot's `setup` and then its `play` on a turn from `createTurn`. Returns the bot's memory. */
export function playScene<Turn, Memory>(bot: DefinedBot<Turn, Memory>, turn: Turn): Memory {
  const { deadline } = turn as Partial<Tools>;
  const clock = deadline instanceof SceneDeadline ? deadline : null;
  return refusingMismatches((): Memory => {
    clock?.begin("setupMs");
    const memory = bot.setup?.(turn) as Memory;
    clock?.begin("turnMs");
    bot.play(turn, memory);
    return memory;
  });
}
