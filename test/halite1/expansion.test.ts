import fc from "fast-check";
import { createTurn, DIRECTIONS } from "halyard/halite1";
import { describe, expect, it } from "vitest";
import { scenes } from "./support.js";

const row = (...cells) =>
  createTurn({
    width: 9,
    height: 1,
    strength: 250,
    backend: "verify",
    squares: cells.map(([owner, strength, production = 4], x) => ({ x, y: 0, owner, strength, production })),
  });
const ordersOf = (turn) => turn.mySquares.map((square) => turn.orderOf(square));

describe("expand", () => {
  it.each([
    [42, ["east", "still"]],
    [23, ["still", "still"]],
    [19, ["still", "east"]],
  ])("times a wave for a target of strength %i", (strength, orders) => {
    const turn = row([1, 20], [1, 20], [0, strength, 9]);
    turn.expand();
    expect(ordersOf(turn)).toEqual(orders);
  });

  it("takes the cheaper side, unless a closed square or a cheaper front says otherwise", () => {
    const order = (policy) => {
      const turn = row([2, 0], [0, 0, 0], [1, 99], [1, 0], [0, 20]);
      turn.expand(policy);
      return ordersOf(turn)[0];
    };
    const fronts = ({ owner }) => (owner === 2 ? 0 : Infinity);
    expect(order({})).toBe("east");
    expect(order({ costs: () => Infinity })).toBe("still");
    expect(order({ fronts, frontPrice: 3 })).toBe("east");
    expect(order({ fronts, frontPrice: 0 })).toBe("west");
  });

  it("spreads the targets' prices as costField does", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const turn = createTurn({ ...scene, backend: "verify" });
        const { prices, potential } = turn.expand({ stepCost: 0.25, laneCost: 0 });
        const targets = turn.frontier().filter(({ owner, strength }) => owner === 0 && strength > 0);
        expect(turn.squares.filter(({ index }) => prices[index] < Infinity)).toEqual(targets);
        const cost = ({ isMine, owner, strength }) => (isMine || owner + strength === 0 ? 0.25 : Infinity);
        const field = turn.costField(targets, cost, { start: ({ index }) => prices[index] });
        expect([...potential]).toEqual(turn.squares.map((square) => field.distance(square)));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it.each([
    [{ costs: () => -1 }, /costs must be a number from 0 up/],
    [{ costs: [1] }, /costs must hold 9 values/],
    [{ yields: () => Infinity }, /yields must be finite/],
    [{ fronts: () => NaN }, /fronts must be finite or Infinity/],
    [{ stepCost: 0 }, /stepCost must be from 0.001 to 100, not 0/],
  ])("refuses %o", (policy, message) => {
    expect(() => row([1, 0]).expand(policy)).toThrow(message);
  });
});

describe("rollOutExpansion", () => {
  it("begins as expand does, and ends where the rules lead with its orders", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const squares = scene.squares.map((square) => ({ ...square, owner: Number(square.owner === 1) }));
        const turn = createTurn({ ...scene, squares, backend: "verify" });
        const area = squares.length;
        const { orders, takenAt, strengths } = turn.rollOutExpansion({}, { turns: 8 });
        turn.expand();
        expect(turn.squares.map((square) => DIRECTIONS.indexOf(turn.orderOf(square)))).toEqual([
          ...orders.subarray(0, area),
        ]);
        const simulation = turn.simulate();
        const { flat } = simulation;
        let played = 0;
        for (; played < 8 && !simulation.isOver; played++) {
          flat.step(orders.slice(played * area, (played + 1) * area));
          const isHeld = ({ owner }, index) =>
            owner || Number(takenAt[index] > 0 && takenAt[index] <= played + 1);
          expect([...flat.owners]).toEqual(squares.map(isHeld));
        }
        if (played === 8) expect(flat.strengths).toEqual(strengths);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("stops at a territory, and refuses more turns than it records", () => {
    const turn = row([1, 50], [0, 10], [0, 10], [0, 10]);
    expect(turn.rollOutExpansion({}, { turns: 9, territory: 3 }).turns).toBe(2);
    expect(() => turn.rollOutExpansion({}, { turns: 256 })).toThrow(
      /turns must be a whole number from 0 to 255/,
    );
  });
});
