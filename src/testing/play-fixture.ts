import { fileURLToPath } from "node:url";
import { InputError } from "../core/errors.js";
import { readFixture } from "../rerun/fixture-file.js";
import { createPrompter } from "../runtime/read-messages.js";
import { type DefinedBot, gameOfBot, TestedBot, type TestOptions } from "./tested-bot.js";

export interface PlayedFixture<Turn, Memory> {
  /** The saved turn and the bot's memory, as `play` left them. */
  readonly turn: Turn;
  readonly memory: Memory;
  /** In wire syntax, as `rerun` prints them. */
  readonly orders: readonly string[];
  readonly recordedOrders: readonly string[];
}

/** Shows the bot a turn saved by `rerun --save`, after the turns before it. Throws whatever the bot throws. */
export async function playFixture<Turn, Memory>(
  bot: DefinedBot<Turn, Memory>,
  file: string | URL,
  options: TestOptions = {},
): Promise<PlayedFixture<Turn, Memory>> {
  const path = typeof file === "string" ? file : fileURLToPath(file);
  const { game: gameName, inputs, recordedOrders } = await readFixture(path);
  const game = await gameOfBot(bot);
  if (gameName !== game.name) throw new InputError(`${path}: is a turn of ${gameName}, not ${game.name}`);
  const tested = new TestedBot(bot, options);
  const promptFor = createPrompter(game.protocol);
  let lines: readonly string[] = [];
  for (const input of inputs) {
    const answer = tested.seat.ask(promptFor(input), Number.POSITIVE_INFINITY);
    tested.rethrow();
    if (answer.failure !== null) throw new Error(`${bot.name} ${answer.failure.reason}`);
    lines = answer.lines;
  }
  if (tested.latest === null) throw new InputError(`${path}: holds no turn`);
  return { ...tested.latest, orders: game.ordersIn(lines), recordedOrders };
}
