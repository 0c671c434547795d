import assert from "node:assert/strict";
import { test } from "node:test";
import { createTurn } from "halyard/ants";
import { playScene, quickGame } from "halyard/testing";
import bot from "./bot.js";

test("walks round water to food", () => {
  const turn = createTurn([
    "%%%%%%%", //
    "%a%.*.%",
    "%.....%",
    "%%%%%%%",
  ]);
  playScene(bot, turn);
  assert.equal(turn.myAnts[0].order, "s");
});

// `quickGame` fails the test if the bot throws or is ejected.
test("lasts past the opening against walker", async () => {
  const { turns } = await quickGame(bot, ["walker"], { seed: 1 });
  assert.ok(turns > 30);
});
