import { deepStrictEqual } from "node:assert";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { game } from "../../src/games/halite2/game.js";
import { answer, playChaos, scene } from "./referee-support.js";

describe("the rules of Halite II", () => {
  it("splits a volley among the enemies in range, and drops the fraction", () => {
    const { play, ship } = scene([
      [0, 50, 50],
      [1, 56, 50],
      [1, 50, 56],
      [1, 44, 50],
      [1, 50, 43.9],
    ]);
    play();
    expect([0, 1, 2, 3, 4].map((id) => ship(id)?.health)).toEqual([63, 234, 234, 234, 255]);
  });

  it("destroys friends that touch, and a ship whose centre reaches the far edge", () => {
    const { play, state } = scene([
      [0, 50, 50],
      [0, 58, 50],
      [0, 233, 80],
      [0, 7, 80],
    ]);
    play("t 0 7 0 t 2 7 0 t 3 7 180");
    expect(state().ships.map(({ id }) => id)).toEqual([3, 4, 5]);
  });

  it("docks from radius + 4.5, and builds on the twelfth turn of work", () => {
    const { play, ship, state } = scene(
      [
        [0, 110.5, 80],
        [0, 100, 90.6],
      ],
      [[100, 80, 6]],
    );
    play("d 0 0 d 1 0");
    expect([ship(0)?.status, ship(1)?.status, state().planets[0].owner]).toEqual(["docking", "undocked", 0]);
    play("", "", 14);
    expect([ship(0)?.status, ship(4), state().planets[0].storedProduction]).toEqual([
      "docked",
      undefined,
      66,
    ]);
    play();
    expect(ship(4)).toMatchObject({ owner: 0, health: 255 });
  });

  it("makes rivals that claim a planet together fight, out of range", () => {
    const { play, ship, state } = scene(
      [
        [0, 90, 80],
        [1, 110, 80],
      ],
      [[100, 80, 6]],
    );
    play("d 0 0", "d 1 0");
    expect([ship(0)?.health, ship(1)?.health, state().planets[0].owner]).toEqual([191, 191, null]);
  });

  it("blows up a rammed planet, with less damage further out", () => {
    const { play, ship, state } = scene(
      [
        [0, 95, 80],
        [0, 100, 85.4],
        [0, 100, 74],
      ],
      [[100, 80, 1]],
    );
    play("t 0 7 0");
    expect([state().planets.length, ship(0), ship(1)?.health, ship(2)?.health]).toEqual([
      1,
      undefined,
      99,
      255,
    ]);
  });

  it("lets a ship coast when the drag is lowered", () => {
    const { play, ship } = scene([[0, 50, 50]], [], { DRAG: 3 });
    play("t 0 7 0", "", 3);
    expect(ship(0)?.x).toBe(62);
  });

  it("plays a turn of 12,000 ships", () => {
    const ships = Array.from({ length: 12_000 }, (_, id) => [
      0,
      1 + (id % 160) * 1.2,
      1 + Math.floor(id / 160) * 1.2,
    ]);
    const { play, match } = scene(ships);
    play(ships.map((_, id) => `t ${id} 1 90`).join(" "));
    expect(match.unitCount(0)).toBe(12_001);
  });
});

describe("replies", () => {
  it.each([
    ["", []],
    ["t1 7 10t0 7 10u2d3 4\r", ["t 0 7 10", "t 1 7 10", "u 2", "d 3 4"]],
    ["t 0 7 -90", ["t 0 7 65446"]],
    ["t 0 7 70000 t 1 9 9", ["t 0 7 65535"]],
    ["u 0 t 1 3 u 2", ["u 0", "t 1 3 0"]],
    ["d 0 -1", ["d 0 -1"]],
    ["u -18446744073709551615", ["u 1"]],
  ])("%j is legal", (line, orders) => {
    const { play, match } = scene([]);
    play(line);
    expect(match.isPlaying(0)).toBe(true);
    expect(game.ordersIn([line])).toEqual(orders);
  });

  it.each([
    ["t 0 8 0", "gave ship 0 a thrust of 8, and the most is 7"],
    ["t 0 -1 0", "gave ship 0 a thrust of 65535, and the most is 7"],
    ["u 99 t 99 1 1", "gave ship 99 two orders"],
    ["u -1 u -2 u -1", "gave ship 18446744073709551615 two orders"],
    ["t 0 1.5 0", 'sent ".", which no order may contain, in "t 0 1.5 0"'],
    ["\u001b[2J", 'sent "\\u001b", which no order may contain, in "\\u001b[2J"'],
    ["u 0 5", 'sent "5" where an order should begin with t, d or u (character 5)'],
    ["q", 'sent "q" where an order should begin with t, d or u (character 1)'],
  ])("%j ejects its bot", (line, reason) => {
    const { play, match } = scene([]);
    play(line);
    expect(match.standings()).toMatchObject([
      { rank: 2, ejected: `on turn 1, ${reason}` },
      { rank: 1, ejected: null },
    ]);
  });

  it("cuts a name to 30 bytes, at a whole character", () => {
    const match = game.createMatch({ names: ["", ""], seed: 1, record: false });
    match.step([answer(`a${"é".repeat(20)}`), answer("b\r")]);
    match.step([answer("?"), answer("")]);
    expect(match.standings().map(({ name }) => name)).toEqual([`a${"é".repeat(14)}`, "b"]);
  });
});

describe("a match", () => {
  it("gives a bot in process the very numbers that it would read from the text", () => {
    const match = game.createMatch({ names: ["", "", "", ""], seed: 3, record: false });
    const read = game.protocol.createReader();
    playChaos(match, 4, () => {
      const parsed = match
        .prompt(1)
        .text()
        .split("\n")
        .flatMap((line) => read(line) ?? []);
      deepStrictEqual([match.prompt(1).message()], parsed);
    });
    expect(match.turn).toBeGreaterThan(100);
  });

  it("prints more digits than a double holds, and reads small values as printed", () => {
    const { match, ship } = scene([[0, 0.001234567890123456, 0.1]]);
    expect(match.prompt(0).text()).toContain(" 0 0.00123456789012346 0.10000000000000001 255 ");
    expect(ship(0)).toMatchObject({ x: 0.00123456789012346, y: 0.1 });
  });

  it.each([
    [{ names: ["", "", ""] }, /2 or 4 bots, not 3/],
    [{ size: { width: 15, height: 100 } }, /15x100 is out of range/],
    [{ size: { width: 1e9, height: 1e9 } }, /from 16 to 4096/],
    [{ map: { path: "a.map", text: "" } }, /no map files/],
  ])("refuses %j", (options, message) => {
    const create = () => game.createMatch({ names: ["", ""], seed: 1, record: false, ...options });
    expect(create).toThrow(InputError);
    expect(create).toThrow(message);
  });

  it.each([
    [16, 16],
    [17, 4096],
    [4096, 4096],
  ])("plays on %ix%i", (width, height) => {
    const match = game.createMatch({
      names: ["", "", "", ""],
      seed: 1,
      size: { width, height },
      record: false,
    });
    playChaos(match, 4);
    expect(match.standings().map(({ rank }) => rank)).toContain(1);
  });
});
