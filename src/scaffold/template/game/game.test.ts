import { test } from "node:test";
import { checkGame } from "halyard/testing";

test("the game keeps its contract with the kit", async () => {
  await checkGame("./game.ts", { bots: ["bot.ts", "gambler"] });
});
