import { createTurn } from "halyard/ants";
import { describe, expect, it } from "vitest";
import forager from "../../bots/ants/forager/index.js";
import walker from "../../bots/ants/walker/index.js";
import { game } from "../../src/games/ants/game.js";
import { runMatch } from "../../src/match/run-match.js";
import { ModuleSeat } from "../../src/match/seats/module-seat.js";
import { ordersOf } from "./session.js";

describe("walker", () => {
  it.each([
    ["n", ["...", ".a.", "..."]],
    ["e", [".%.", ".a.", "..."]],
    ["s", [".%.", ".a*", "..."]],
    ["w", [".%.", ".a%", ".%."]],
    ["-", [".%.", "%a%", ".%."]],
    ["ee", ["%%%%", "a.a.", "%%%%"]],
  ])("orders %s", (expected, rows) => {
    const turn = createTurn(rows);
    walker.play(turn);
    expect(ordersOf(turn)).toBe(expected);
  });
});

describe("forager", () => {
  /** One row of land between rows of water, so that only east and west are open. */
  function corridor(row: string) {
    const turn = createTurn([row, "%".repeat(row.length), "%".repeat(row.length)], forager);
    forager.play(turn);
    return ordersOf(turn);
  }

  it.each([
    ["sends one ant to each food, the nearest pair first", "%*.....a..*.a%", "ww"],
    ["waits beside its food", "%.a*%", "-"],
    ["steps off its hill, even beside food", "%.A*%", "w"],
    ["sends spare ants at an enemy hill", "%*.a.aa...1%", "wee"],
    ["leaves a boxed-in ant where it is", "%A%*", "-"],
  ])("%s", (_title, row, expected) => {
    expect(corridor(row)).toBe(expected);
  });

  it("explores towards what it has never seen", () => {
    expect(corridor(`%...a${".".repeat(60)}%`)).toBe("e");
  });

  it("moves at random when there is nothing better", () => {
    const orders = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => {
      const turn = createTurn(["...", ".a.", "..."], { ...forager, seed });
      forager.play(turn);
      return ordersOf(turn);
    });
    expect(orders).not.toContain("-");
    expect(new Set(orders).size).toBeGreaterThan(2);
  });

  it.each([1, 2])("beats walker on generated map %i, with both backends agreeing", async (seed) => {
    const match = game.createMatch({
      names: ["forager", "walker"],
      seed,
      size: { width: 48, height: 40 },
      record: false,
    });
    const seats = [forager, walker].map(
      (bot) => new ModuleSeat(bot, { backend: "verify", timeLimits: false }),
    );
    const players = await runMatch(match, seats, { timeLimits: false });
    expect(players).toMatchObject([
      { rank: 1, ejected: null, warnings: [] },
      { rank: 2, ejected: null, warnings: [] },
    ]);
  });
});
