import fc from "fast-check";
import { Random } from "halyard";
import { createTurn, DIRECTIONS, type Direction, type Turn } from "halyard/ants";
import { describe, expect, it, vi } from "vitest";
import { OrderBook } from "../../src/games/ants/sdk/order-book.js";
import { ordersOf, session } from "./session.js";

const wish = (turn: Turn, ...choices: string[]) =>
  turn.moveAll(
    choices.map((letters, index) => ({ ant: turn.myAnts[index], directions: [...letters] as Direction[] })),
  );

describe("move", () => {
  it("refuses water, food, a staying ant, a taken square and a second order", () => {
    const turn = createTurn([".%...", "aa*..", "..a.."]);
    const [left, middle, low] = turn.myAnts;
    expect((["n", "e", "w"] as const).map((direction) => turn.move(middle, direction))).toEqual([
      false,
      false,
      false,
    ]);
    expect([turn.move(low, "w"), turn.move(middle, "s"), turn.move(low, "e")]).toEqual([true, false, false]);
    expect([turn.canMove(left, "n"), ordersOf(turn)]).toEqual([true, "--w"]);
  });

  it("lets one ant follow another", () => {
    const { orders } = session()(
      ["aa."],
      (turn) => turn.move(turn.myAnts[1], "e") && turn.move(turn.myAnts[0], "e"),
    );
    expect(orders).toEqual(["o 0 0 e", "o 0 1 e"]);
  });

  it("names a bad direction, ant or place", () => {
    const turn = createTurn(["a.b"]);
    const [ant] = turn.myAnts;
    expect(() => turn.move(ant, "N" as Direction)).toThrow('not "N"');
    expect(() => turn.move({ ...ant }, "n")).toThrow("turn.myAnts");
    expect(() => turn.navigate([{ ant, target: { x: 0.5, y: 0 } }])).toThrow("not a square");
    expect(() => turn.wait(ant, Number.NaN)).toThrow("0 or more");
  });
});

describe("moveAll", () => {
  it.each([
    ["a column, last ant first", ["aaa."], ["e", "e", "e"], "eee"],
    ["nobody behind an ant that stays", ["aaa%"], ["e", "e", "e"], "---"],
    ["a swap", ["aa.."], ["e", "w"], "ew"],
    ["a ring", ["aa.", "aa.", "..."], ["e", "s", "n", "w"], "esnw"],
    ["a swap that a third ant wanted part of", ["aaa.."], ["ew", "e", "w"], "wew"],
    ["the earlier of two for one square", ["a.a.."], ["e", "we"], "ee"],
  ])("moves %s", (_name, rows, choices, expected) => {
    const turn = createTurn(rows);
    wish(turn, ...choices);
    expect(ordersOf(turn)).toBe(expected);
  });

  it("moves a winding column of 20,000 ants", () => {
    const turn = createTurn([...Array(100).fill("a".repeat(200)), ".".repeat(200)]);
    const onward = ({ x, y }: { x: number; y: number }): Direction => {
      if (x === (y % 2 === 0 ? 199 : 0)) return "s";
      return y % 2 === 0 ? "e" : "w";
    };
    turn.moveAll(turn.myAnts.map((ant) => ({ ant, directions: [onward(ant)] })));
    expect(turn.idleAnts()).toHaveLength(0);
  });
});

describe("navigate", () => {
  it("walks round water and across the wrap", () => {
    const turn = createTurn(["%%%%%%%", "a%.%a%.", "%%.%...", "%%%%%%%"], { backend: "verify" });
    const [west, east] = turn.myAnts;
    turn.navigate([
      { ant: west, target: { x: 6, y: 2 } },
      { ant: east, target: { x: 6, y: 1 } },
    ]);
    expect(ordersOf(turn)).toBe("ws");
  });

  it("holds an ant that has arrived or is beside its food, and leaves idle one that has no way", () => {
    const turn = createTurn(["a.a*%a%"]);
    turn.navigate([0, 3, 1].map((target, index) => ({ ant: turn.myAnts[index], target })));
    expect([ordersOf(turn), turn.idleAnts()]).toEqual(["---", [turn.myAnts[2]]]);
  });

  it("pairs by walking distance", () => {
    const turn = createTurn(["a%*..a%"]);
    expect(turn.nearestPairs(turn.myAnts, turn.food)).toEqual([
      { ant: turn.myAnts[1], target: turn.food[0], distance: 3 },
    ]);
    expect(turn.nearestPairs(turn.myAnts, turn.food, { limit: 2 })).toEqual([]);
  });
});

describe("the reply", () => {
  it("never collides, whatever is asked and wherever the strategy is cut off", () => {
    const { enter } = OrderBook.prototype;
    const cutOff = new Error("cut off");
    let ordersLeft = 0;
    const spy = vi.spyOn(OrderBook.prototype, "enter").mockImplementation(function (
      this: OrderBook,
      ...order
    ) {
      if (ordersLeft-- === 0) throw cutOff;
      enter.apply(this, order);
    });
    let moves = 0;
    const property = fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const cols = 1 + random.integer(7);
      const row = () => Array.from({ length: cols }, () => random.pick([..."aaaaa..%*b"])).join("");
      ordersLeft = random.integer(30);
      const { turn, orders } = session()(Array.from({ length: 1 + random.integer(7) }, row), (turn) => {
        const some = () => random.shuffle(turn.myAnts.filter(() => random.chance(0.7)));
        try {
          for (const ant of some().slice(0, 2)) turn.move(ant, random.pick(DIRECTIONS));
          turn.moveAll(some().map((ant) => ({ ant, directions: random.shuffle([...DIRECTIONS]).slice(2) })));
          turn.navigate(some().map((ant) => ({ ant, target: random.integer(turn.grid.area) })));
        } catch (error) {
          if (error !== cutOff) throw error;
        }
      });
      const sent = new Map(orders.map((line) => [line.slice(0, -2), line.slice(-1) as Direction]));
      const ends = turn.myAnts.map((ant) => {
        const direction = sent.get(`o ${ant.y} ${ant.x}`);
        return direction ? turn.neighbour(ant, direction).square : ant.square;
      });
      expect(new Set(ends).size).toBe(ends.length);
      expect(ends.filter((square) => turn.isWater(square) || turn.hasFood(square))).toEqual([]);
      moves += orders.length;
    });
    fc.assert(property, { seed: 3, numRuns: 400 });
    spy.mockRestore();
    expect(moves).toBeGreaterThan(1000);
  });

  it("holds the orders given before the deadline, and the next turn works", () => {
    const play = session({ turnTimeMs: 400 });
    const stuck = play(["a.a.."], (turn) => {
      turn.move(turn.myAnts[0], "e");
      for (;;) turn.distanceField([3]);
    });
    expect([stuck.orders, stuck.runner.wasStopped]).toEqual([["o 0 0 e"], true]);
    const next = play([".aa.."], (turn) => turn.navigate([{ ant: turn.myAnts[1], target: 4 }]));
    expect(next.orders).toEqual(["o 0 2 e"]);
  });
});
