import { checkGame } from "halyard/testing";
import { expect, it } from "vitest";
import { bundledBotNames } from "../../src/loader/bot-source.js";
import { gameNames, loadGame } from "../../src/loader/games.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { playSources } from "../../src/match/play-seats.js";
import { auctionPath } from "../support/auction.js";

const SIZES = { halite1: { width: 20, height: 20 }, halite2: { width: 240, height: 160 } };
const botsOf = (game: string) =>
  game === auctionPath ? ["gambler"] : [bundledBotNames(game)[0], bundledBotNames(game).at(-1)];

it.each([...gameNames(), auctionPath])("%s passes the suite that authors run", async (game) => {
  const passed = await checkGame(game, { bots: botsOf(game), seeds: [7], size: SIZES[game], badReplies: 10 });
  expect(passed).toHaveLength(9);
});

it.each([...gameNames(), auctionPath])(
  "%s follows its seed, and keeps a crashed bot's stderr",
  async (argument) => {
    const game = await loadGame(argument);
    const size = SIZES[argument];
    const [one, other] = [7, 8].map((seed) =>
      game.createMatch({ names: ["a", "b"], seed, size, record: false }),
    );
    expect(one.prompt(0).text()).not.toBe(other.prompt(0).text());

    const bots = [botsOf(argument).at(-1), "echo out of cheese >&2; exit 3"];
    const sources = await Promise.all(bots.map((bot) => resolveBot(game.name, bot)));
    const { players } = await playSources(game, sources, { seed: 7, size, record: false });
    expect(players[1]).toMatchObject({
      rank: 2,
      ejected: expect.stringContaining("status 3"),
      stderrTail: "out of cheese\n",
    });
  },
);
