import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { game } from "../../src/games/halite1/game.js";
import { refereeKernels } from "../../src/games/halite1/rules/kernels.js";
import { Halite1Match } from "../../src/games/halite1/rules/match.js";
import { turnPrompt } from "../../src/games/halite1/rules/prompts.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { playOut, replayOf, says, scenes, timedOut } from "./support.js";

function mapOf({ width, height, squares }) {
  const layer = (field: string) => {
    const values = new Uint8Array(width * height);
    for (const square of squares) values[square.y * width + square.x] = square[field] ?? 0;
    return values;
  };
  return {
    width,
    height,
    owners: layer("owner"),
    strengths: layer("strength"),
    productions: layer("production"),
  };
}

/** `[owner, strength]` for each square after one turn with these replies. */
function afterTurn(scene, replies: string[]) {
  const match = new Halite1Match(mapOf(scene), replies, false);
  match.step(replies.map(() => says("bot")));
  match.step(replies.map(says));
  const { owners, strengths } = match.prompt(0).message();
  return Array.from(owners, (owner, square) => [owner, strengths[square]]);
}

/** The rules word for word, with no thought for speed. */
function slowTurn({ width, height, squares }) {
  const offsets = [
    [0, 0],
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ];
  const step = ({ x, y }, move: number) => {
    const [right, down] = offsets[move] ?? [0, 0];
    return ((y + down + height) % height) * width + ((x + right + width) % width);
  };
  const layers = squares.map(() => new Map<number, number>());
  const add = (at: number, owner: number, strength: number) =>
    layers[at].set(owner, Math.min(255, (layers[at].get(owner) ?? 0) + strength));
  for (const square of squares.filter(({ owner }) => owner !== 0)) {
    add(
      step(square, square.move),
      square.owner,
      square.strength + (square.move === 0 ? square.production : 0),
    );
    add(step(square, 0), square.owner, 0);
  }
  return squares.map((square, at) => {
    const ground = square.owner === 0 ? square.strength : 0;
    for (const [owner, strength] of layers[at]) {
      const inReach = offsets.flatMap((_, move) => [...layers[step(square, move)]]);
      const attackers = inReach.filter(([other]) => other !== owner).map(([, power]) => power);
      if (ground > 0) attackers.push(ground);
      const damage = attackers.reduce((sum, power) => sum + power, 0);
      if (attackers.length === 0 || damage < strength) return [owner, strength - damage];
    }
    return [
      0,
      Math.max(
        0,
        [...layers[at].values()].reduce((left, power) => left - power, ground),
      ),
    ];
  });
}

describe("a turn", () => {
  /** A row of `owner:strength:direction` squares with production 5, above rows of empty ground. */
  const playRow = (row: string) => {
    const squares = row.split(" ").map((text, x) => {
      const [owner, strength, move] = text.split(":").map(Number);
      return { x, y: 0, owner, strength, move, production: 5 };
    });
    const replyOf = (id: number) =>
      squares.flatMap(({ x, owner, move }) => (owner === id ? [`${x} 0 ${move}`] : [])).join(" ");
    const board = afterTurn({ width: 9, height: 3, squares }, [replyOf(1), replyOf(2)]);
    return board
      .slice(0, squares.length)
      .map((cell) => cell.join(":"))
      .join(" ");
  };

  it.each([
    ["equal strength leaves empty ground", "1:30:2 0:30", "1:0 0:0"],
    ["a weaker piece wears ground down", "1:20:2 0:30", "1:0 0:10"],
    ["nothing captures nothing", "1:0:2 0:0", "1:0 1:0"],
    ["adjacent zeros remove each other", "1:0:2 0:0 2:0:5", "1:0 0:0 0:0"],
    ["the cap comes before the fight", "1:200:2 1:100:0 0:0 2:255:4", "1:0 0:0 0:0 2:0"],
    ["a piece that stays produces", "1:20:2 1:10:0", "1:0 1:35"],
    ["overkill hits every enemy in reach", "2:60:5 1:100:5 2:60:5", "0:0 0:0 0:0"],
    ["the zero left behind is removed", "0:0 1:50:4 0:0 2:9:4", "1:50 0:0 2:9 2:0"],
  ])("%s", (_, before, after) => expect(playRow(before)).toBe(after));

  it("agrees with a literal reading of the rules", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const everyOrder = scene.squares.map(({ x, y, move }) => `${x} ${y} ${move}`).join(" ");
        expect(afterTurn(scene, [everyOrder, everyOrder, everyOrder])).toEqual(slowTurn(scene));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("reads orders and writes the board on ts as they were given", () => {
    const kernels = refereeKernels({ backend: "ts" });
    const property = fc.property(scenes, (scene) => {
      const table = { ...mapOf(scene), moves: new Uint8Array(scene.squares.length) };
      const everyOrder = scene.squares.map(({ x, y, move }) => `${x} ${y} ${move}`).join(" ");
      expect(kernels.enterOrders(table, 1, "0 0 -1")).toBe(false);
      for (const player of [1, 2, 3]) kernels.enterOrders(table, player, everyOrder);
      const given = mapOf({
        ...scene,
        squares: scene.squares.map((at) => ({ ...at, strength: at.owner && at.move })),
      });
      expect(table.moves).toEqual(given.strengths);
      expect(kernels.boardLine(table)).toBe(refereeKernels().boardLine(table));
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });
});

describe("replies", () => {
  const movesAfter = async (reply: string) => {
    const squares = [
      { x: 0, y: 0, owner: 1 },
      { x: 1, y: 0, owner: 1 },
      { x: 3, y: 3, owner: 2 },
    ];
    const match = new Halite1Match(mapOf({ width: 6, height: 6, squares }), ["a", "b"], true);
    playOut(match, 2, (seat, turn) => (turn > 1 ? timedOut : says(seat === 0 ? reply : "")));
    return match.lastFrameAlive(0) === 0
      ? match.standings()[0].ejected
      : (await replayOf(match)).moves[0][0].slice(0, 2);
  };

  it.each([
    ["  000000000000 0   002 \r", [2, 0]],
    ["0 0 1 0 0 3 1 0", [3, 0]],
    ["0 0 257 1 0 2147483647", [1, 255]],
    ["0 0 1 6 0 1 1 0 1", [1, 0]],
    ["0 0 2147483648 1 0 1", [0, 0]],
    ["4294967296 0 1 1 0 1", [0, 0]],
    ["3 3 1 1 0 4", [0, 4]],
    ["1".repeat(5e6), "sent a line of over 4 MiB"],
    ["0 0 -1", 'sent more than digits and spaces: "-1"'],
    ["0 0 1\r\r", 'sent more than digits and spaces: "\\r"'],
    ["9 9 9 \u0131", 'sent more than digits and spaces: "\u0131"'],
  ])("reads line %#", async (reply, expected) => expect(await movesAfter(reply)).toEqual(expected));

  it("lists orders in one form", () => {
    expect(game.ordersIn(["1 1 2 0 1 257 5 0 3 1 1 0 7\r"])).toEqual(["5 0 3", "0 1 1"]);
  });
});

describe("the board on the wire", () => {
  const setup = "1\n2 1 \n3 3 \n1 1 1 0 5 5 \n";

  it("is read back as it was written", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const map = mapOf(scene);
        const prompts = [new Halite1Match(map, ["a"], false).prompt(0), turnPrompt(map)];
        const read = createChunkReader(game.protocol)(prompts.map((prompt) => prompt.text()).join(""));
        expect([...read]).toEqual(prompts.map((prompt) => prompt.message()));
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it.each([
    ["turn 0\n", 'expected a player id, not "turn 0"'],
    ["1\n2 2\n1 1 1\n", "expected 4 productions"],
    [`${setup}3 0 5 5\n`, "cover more than its 2 squares"],
    [`${setup}2 0 5\n`, "has 1 strengths, not 2"],
  ])("refuses %j", (input, cause) => {
    expect(() => [...createChunkReader(game.protocol)(input)]).toThrow(cause);
  });
});

describe("a new match", () => {
  const create = (seats: number, options = {}) =>
    game.createMatch({ names: Array(seats).fill("bot"), seed: 1, record: false, ...options });

  it("takes a ladder size from the seed", () => {
    const widths = Array.from({ length: 12 }, (_, seed) => create(1, { seed }).prompt(0).message().width);
    expect([20, 25, 30, 35, 40, 45, 50]).toEqual(expect.arrayContaining(widths));
    expect(new Set(widths).size).toBeGreaterThan(2);
  });

  it.each([
    [0, {}, "1 to 6 bots, not 0"],
    [7, {}, "1 to 6 bots, not 7"],
    [2, { size: { width: 1e6, height: 30 } }, "1 to 128 a side"],
    [6, { size: { width: 8, height: 8 } }, "8x8 is too small for 6 players"],
    [2, { map: { path: "a.map", text: "" } }, "no map files"],
  ])("refuses %i seats with %j", (seats, options, cause) => {
    expect(() => create(seats, options)).toThrow(InputError);
    expect(() => create(seats, options)).toThrow(cause);
  });
});
