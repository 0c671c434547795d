import type { Deadline } from "halyard";
import * as ants from "halyard/ants";
import * as halite1 from "halyard/halite1";
import * as halite2 from "halyard/halite2";
import { expect, it } from "vitest";
import { quickGame } from "../../src/testing/index.js";

/** Spends 2 ms of whatever is left, and never ends if that is infinite. */
function search(deadline: Deadline) {
  const atStart = deadline.remainingMs();
  expect(atStart).toBeLessThan(5000);
  while (deadline.remainingMs() > atStart - 2);
}

it("counts down in a test's game, where nothing is interrupted", async () => {
  const bot = halite1.defineBot({ name: "searcher", play: (turn) => search(turn.deadline) });
  expect((await quickGame(bot, ["random"], { size: { width: 8, height: 8 } })).turns).toBeGreaterThan(0);
});

it.each([
  ["halite1", () => halite1.createTurn({ width: 5, height: 5, squares: [] })],
  ["halite2", () => halite2.createTurn({ ships: [] })],
  ["ants", () => ants.createTurn(["a.."])],
])("counts down in a scene of %s", (_game, createTurn) => search(createTurn().deadline));
