import fc from "fast-check";
import { createTurn } from "halyard/halite1";
import { describe, expect, it } from "vitest";
import { scenes } from "./support.js";

const row = (width) => createTurn({ width, height: 1, squares: [], backend: "verify" });

describe("tunnels", () => {
  it("counts the rich ground behind a poor square, but not through a wall", () => {
    const options = { costs: [90, 50, 10, Infinity, 50, Infinity], yields: [0, 1, 10, 9, 1, 0], carry: 0.5 };
    const { costs, yields } = row(6).tunnels(options);
    expect([...costs]).toEqual([117.5, 55, 10, Infinity, 50, Infinity]);
    expect([...yields]).toEqual([3, 6, 10, 9, 1, 0]);
    expect([...row(6).tunnels({ ...options, breadth: 4 }).yields]).toEqual([10.5, 21, 10, 9, 1, 0]);
  });

  it("goes on through a square whose price differs from its neighbour's only by rounding", () => {
    const { yields } = row(4).tunnels({ costs: [0.1, 0.1 * 3, 50, Infinity], yields: [1, 3, 0, 0] });
    expect(yields[2]).toBeGreaterThanOrEqual(2.7);
  });

  it("gives each square the best of itself alone and of each cheaper neighbour's tunnel", () => {
    fc.assert(
      fc.property(scenes, fc.constantFrom(0.3, 0.9, 1), (scene, carry) => {
        const turn = createTurn({ ...scene, backend: "verify" });
        const cost = (square) => (square.isMine ? Infinity : square.strength + 1);
        const { costs, yields } = turn.tunnels({ costs: cost, carry });
        const priceOf = ({ index }) => costs[index] / yields[index];
        for (const square of turn.squares) {
          const extended = turn
            .neighbours(square)
            .filter((behind) => priceOf(behind) < priceOf(square))
            .map(
              ({ index }) =>
                (cost(square) + carry * costs[index]) / (square.production + carry * yields[index]),
            );
          expect(priceOf(square)).toBeCloseTo(Math.min(cost(square) / square.production, ...extended), 9);
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([
    [{}, /costs must be a function or a list/],
    [{ costs: [1, -1] }, /costs must be a number from 0 up/],
    [{ costs: [1] }, /costs must hold 2 values/],
    [{ costs: [1, 1], yields: [1, Infinity] }, /yields must be finite/],
    [{ costs: [1, 1], carry: 0 }, /carry/],
    [{ costs: [1, 1], breadth: 0.5 }, /breadth/],
  ])("refuses %o", (options, message) => {
    expect(() => row(2).tunnels(options)).toThrow(message);
  });
});
