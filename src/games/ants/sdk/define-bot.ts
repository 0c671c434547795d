import type { BotDefinition, Sdk } from "../../../core/bot.js";
import { mixSeed } from "../../../core/random.js";
import type { Tools } from "../../../core/tools.js";
import type { AntsMessage, SetupMessage } from "../protocol/message.js";
import { protocol } from "../protocol/reader.js";
import { AntsPlayer } from "./player.js";
import { rehearsalInput, understudy } from "./rehearsal.js";
import type { Turn } from "./turn.js";
import type { MyAnt } from "./types.js";

export interface AntsBotDefinition<Parameter extends string, Memory, State>
  extends BotDefinition<Turn<Parameter, State>, Parameter, Memory> {
  /** Makes the first value of an ant's `state`, when that is first read. */
  readonly antState?: (ant: MyAnt) => State;
}

export interface AntsBot<Parameter extends string = string, Memory = unknown, State = unknown>
  extends AntsBotDefinition<Parameter, Memory, State> {
  readonly sdk: Sdk<AntsMessage, Turn<string, State>>;
}

/** The seed is too wide for one number. The set-up message does not say which seat it is for. */
function seedFrom({ playerSeed, rows, cols }: SetupMessage): number {
  return mixSeed(Number(playerSeed >> 32n), Number(BigInt.asUintN(32, playerSeed)), rows, cols);
}

/** Makes a bot. Export the result as a module's default. */
export function defineBot<Parameter extends string = never, Memory = void, State = unknown>(
  definition: AntsBotDefinition<Parameter, Memory, State>,
): AntsBot<Parameter, Memory, State> {
  const createPlayer = (_name: string, tools: Tools<string>): AntsPlayer<string, State> =>
    new AntsPlayer(tools, definition.antState);
  return {
    ...definition,
    sdk: { game: "ants", protocol, seedFrom, createPlayer, rehearsalInput, understudy },
  };
}
