import type { Bot, BotDefinition, Sdk } from "../../../core/bot.js";
import { mixSeed } from "../../../core/random.js";
import type { Tools } from "../../../core/tools.js";
import { foldBytes } from "../board.js";
import type { Halite1Message, SetupMessage } from "../protocol/message.js";
import { protocol } from "../protocol/reader.js";
import { Halite1Player } from "./player.js";
import { rehearsalInput, understudy } from "./rehearsal.js";
import type { Turn } from "./turn.js";

export const sdk: Sdk<Halite1Message, Turn<string>> = {
  game: "halite1",
  protocol,
  seedFrom: ({ playerId, width, strengths }: SetupMessage): number =>
    mixSeed(playerId, width, foldBytes(strengths)),
  createPlayer: (name: string, tools: Tools<string>): Halite1Player => new Halite1Player(name, tools),
  rehearsalInput,
  understudy,
};

export type Halite1Bot<Parameter extends string = string, Memory = unknown> = BotDefinition<
  Turn<Parameter>,
  Parameter,
  Memory
> &
  Pick<Bot<Halite1Message, Turn<string>>, "sdk">;

/** Makes a bot, to be a module's default export. */
export function defineBot<Parameter extends string = never, Memory = void>(
  definition: BotDefinition<Turn<Parameter>, Parameter, Memory>,
): Halite1Bot<Parameter, Memory> {
  return { ...definition, sdk };
}
