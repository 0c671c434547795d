import assert from "node:assert/strict";
import { test } from "node:test";
import { createTurn } from "halyard/halite1";
import { playScene, quickGame } from "halyard/testing";
import bot from "./bot.js";

test("takes the one neighbour that is weaker", () => {
  const ours = { x: 2, y: 2, owner: 1, strength: 50 };
  const weak = { x: 3, y: 2, strength: 10 };
  const turn = createTurn({ width: 5, height: 5, strength: 100, production: 1, squares: [ours, weak] });
  playScene(bot, turn);
  assert.equal(turn.orderOf(turn.at(2, 2)), "east");
});

// `quickGame` fails the test if the bot throws or is ejected.
test("lasts past the opening against random", async () => {
  const { turns } = await quickGame(bot, ["random"], { seed: 1, size: { width: 20, height: 20 } });
  assert.ok(turns > 30);
});
