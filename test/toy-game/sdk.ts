import type { Bot, BotDefinition, Sdk } from "../../src/core/bot.js";
import type { Protocol } from "../../src/core/protocol.js";
import { Tools } from "../../src/core/tools.js";

export const TIME_LIMIT_MS = 1000;

export interface AuctionMessage {
  phase: "setup" | "turn";
  coins: number;
  prize: number;
}

export const protocol: Protocol<AuctionMessage> = {
  createReader: () => (line) => {
    const [phase, coins, prize] = line.split(" ");
    if (phase !== "setup" && phase !== "turn") throw new Error(`unknown message "${line}"`);
    return { phase, coins: Number(coins), prize: Number(prize) };
  },
  endsReply: () => true,
};

export class Turn extends Tools<string> {
  coins = 0;
  prize = 0;
  bid = 0;
}

const sdk: Sdk<AuctionMessage, Turn> = {
  game: "auction",
  protocol,
  seedFrom: (setup) => setup.prize,
  rehearsalInput: () => "setup 9 9\nturn 9 9\n",
  understudy: () => {},
  createPlayer(_name, tools) {
    let turn = new Turn(tools);
    return {
      timeLimitMs: TIME_LIMIT_MS,
      read: ({ coins, prize }) => (turn = Object.assign(new Turn(tools), { coins, prize })),
      reply: () => [String(turn.bid)],
    };
  },
};

export const defineBot = <Memory>(definition: BotDefinition<Turn, string, Memory>) =>
  ({ ...definition, sdk }) as Bot<AuctionMessage, Turn>;
