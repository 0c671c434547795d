import assert from "node:assert/strict";
import { test } from "node:test";
import { createTurn } from "halyard/halite2";
import { playScene, quickGame } from "halyard/testing";
import bot from "./bot.js";

test("docks at a free planet within reach", () => {
  const turn = createTurn({ ships: [{ x: 50, y: 50 }], planets: [{ x: 57, y: 50, radius: 5 }] });
  playScene(bot, turn);
  assert.equal(turn.orderOf(turn.myShips[0])?.kind, "dock");
});

// `quickGame` fails the test if the bot throws or is ejected.
test("lasts past the opening against settler", async () => {
  const { turns } = await quickGame(bot, ["settler"], { seed: 1 });
  assert.ok(turns > 30);
});
