import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { game } from "../../src/games/ants/game.js";
import { normalStart } from "../../src/games/ants/map/ants-map.js";
import { Disc } from "../../src/games/ants/map/disc.js";
import { parseMap } from "../../src/games/ants/map/parse-map.js";
import { AntsTorus } from "../../src/games/ants/map/torus.js";
import { Board } from "../../src/games/ants/rules/board.js";
import { SymmetricFood } from "../../src/games/ants/rules/chance.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { mapText, playAtRandom, reply, scene } from "./referee-support.js";

const linesOf = (prompt, key: string) => prompt.text().match(new RegExp(`^${key} .*`, "gm")) ?? [];
const FAR_HILLS = ["............", "............", "A.....B.....", "............", "............"];

describe("a turn", () => {
  it("lets two ants kill one without loss, and one against one kills both", () => {
    const match = scene(["aa....a.b...", "b...........", ...FAR_HILLS]);
    match.step([reply(), reply()]);
    expect(linesOf(match.prompt(0), "d")).toEqual(["d 0 6 0", "d 0 8 1", "d 1 0 1"]);
  });

  it("kills an ant that follows one whose move was blocked by food", () => {
    const match = scene(["aa*.........", ...FAR_HILLS]);
    match.step([reply("o 0 1 e", "o 0 0 e"), reply()]);
    expect(linesOf(match.prompt(0), "d")).toEqual(["d 0 1 0", "d 0 1 0"]);
  });

  it("turns food into an ant a turn later, once the hill is free", () => {
    const match = scene(["A*....B....."]);
    const counts = [[], [], ["o 0 0 w"]].map((orders) => {
      match.step([reply(...orders), reply()]);
      return match.unitCount(0);
    });
    expect(counts).toEqual([1, 1, 2]);
  });

  it("ends a duel at the first raze", () => {
    const match = scene(["0...........", "............", "b.....1.a..b"], { settings: { attackRadius2: 0 } });
    match.step([reply(), reply("o 2 0 s")]);
    expect(match.referee.ending).toBe("rank stabilized");
    expect(match.standings().map(({ rank }) => rank)).toEqual([2, 1]);
    expect(linesOf(match.farewell(0), "score")).toEqual(["score 0 3"]);
  });

  it("sends None for a player never met, and nothing to one that crashed", () => {
    const match = scene(["A.....B....."], { settings: { viewRadius2: 4 } });
    match.step([reply("o 0 0 e"), { ...reply(), failure: { kind: "crash", reason: "gone" } }]);
    expect(match.farewell(0).text()).toBe(
      "end\nplayers 2\nscore 3 None\nstatus survived None\nplayerturns 1 None\nh 0 0 0\na 0 0 0\ngo\n",
    );
    expect(match.farewell(1)).toBeNull();
    expect(match.standings()[1].ejected).toBe("gone");
  });
});

describe("radii", () => {
  const shapes = [fc.integer({ min: 1, max: 40 }), fc.integer({ min: 3, max: 70 }), fc.nat(400), fc.nat()];

  it("cover each square within the distance exactly once, on any board", () => {
    const property = fc.property(...shapes, (height, width, radius2, pick) => {
      const torus = new AntsTorus({ width, height });
      const centre = pick % torus.area;
      const within = [...Array(torus.area).keys()].filter(
        (square) => torus.distance2(centre, square) <= radius2,
      );
      expect([...new Disc(torus, radius2).around(centre).sort()]).toEqual(within);
    });
    fc.assert(property, { seed: 1 });
  });

  it("show a player just the water within sight", () => {
    const property = fc.property(...shapes, (height, width, viewRadius2, pick) => {
      const torus = new AntsTorus({ width, height });
      const symbols = Array(torus.area).fill("%");
      const centre = pick % torus.area;
      symbols[centre] = "A";
      symbols[(centre + 1) % torus.area] = "B";
      const match = scene(symbols.join("").match(new RegExp(`.{${width}}`, "g")), {
        settings: { viewRadius2 },
      });
      const seen = match
        .prompt(0)
        .message()
        .water.map(({ row, col }) => torus.at(row, col));
      const isSeen = (square) => symbols[square] === "%" && torus.distance2(centre, square) <= viewRadius2;
      expect(seen).toEqual([...symbols.keys()].filter(isSeen));
    });
    fc.assert(property, { seed: 2 });
  });
});

describe("food", () => {
  function supply(half: string[], settings) {
    const map = normalStart(parseMap("map", mapText(half.map((row) => row + row.replace("0", "1")))));
    const board = new Board(map);
    const chance = new SymmetricFood(
      map,
      5,
      { rate: 1, turn: 1, start: 1e6, visible: 0, ...settings },
      new Random(3),
    );
    const run = (turns: number) => {
      for (let turn = 0; turn < turns; turn++, board.turn++) chance.placeFood(board);
      return board.allFood.length;
    };
    return { board, run };
  }
  const open = ["0.........", ".%........", "...%......", ...Array(7).fill("..........")];

  it("starts with some in sight of each hill and the rest anywhere", () => {
    const { board, run } = supply(open, { visible: 3 });
    expect(run(1)).toBe(6);
    const near = (hill) =>
      board.allFood.filter(({ square }) => board.torus.distance2(square, hill.square) <= 5);
    expect(board.allHills.map((hill) => near(hill).length)).toEqual([3, 3]);
    expect(supply(open, { start: 49 }).run(1)).toBe(4);
  });

  it("arrives at the nominal rate, in whole groups, less what falls in water", () => {
    const { run } = supply(open, { turn: 3 });
    // One pass through the deck deals all 99 pairs, two of them to water.
    expect(run(1 + 99 * 3)).toBe(2 * 97);
  });

  it("waits for an occupied square to be free", () => {
    const { board, run } = supply(["0.%%", "%%%%", "%%%%"], { rate: 22, turn: 2 });
    expect(run(3)).toBe(2);
    for (const food of [...board.foodAt.values()]) board.removeFood(food);
    expect(run(1)).toBe(4);
  });
});

describe("a replay", () => {
  const recorded = async (match) => new TextDecoder().decode(await match.encodeReplay());
  const duel = () => recorded(playAtRandom(scene(["A..*..B..*..", "..%.....%..."]), 1));

  it.each([2, 3, 5])("of %i random players verifies", async (players) => {
    const match = game.createMatch({ names: Array(players).fill("bot"), seed: players, record: true });
    const replay = game.openReplay(JSON.parse(await recorded(playAtRandom(match, players))));
    expect(replay.turnCount).toBeGreaterThan(100);
    expect(replay.verify()).toBeNull();
  });

  it("keeps a 64-bit seed and unusual cutoff settings", async () => {
    const settings = { playerSeed: -(2n ** 63n) + 1n };
    const match = scene(["A.a.a...B..."], { settings, cutoff: { turns: 3, share: 0.7 } });
    while (!match.isOver) match.step([]);
    const text = await recorded(match);
    const replay = game.openReplay(JSON.parse(text), text);
    expect([replay.turnCount, replay.verify()]).toEqual([3, null]);
    const [setup] = replay.exchanges(0);
    expect(setup.prompt.message().playerSeed).toBe(settings.playerSeed);
  });

  it.each([
    [{ turns: 3, share: 0.7 }, "A.a.a...B...", 3, "turn limit reached"],
    [{ turns: 160, share: 0.85 }, "A.aaaaaa....B.....", 160, "food not being gathered"],
    [{ turns: 500, share: 0.85 }, "A.aaaaaa....B.....", 170, "ants not razing hills"],
  ])(
    "infers the cutoff %j, which the official engine leaves out",
    async (cutoff, row, length, falseEnding) => {
      const match = scene([row], { settings: { turns: 170 }, cutoff });
      while (!match.isOver) match.step([]);
      const document = JSON.parse(await recorded(match));
      Object.assign(document.replaydata, { cutoff_turn: undefined, cutoff_percent: undefined });
      const replay = game.openReplay(document);
      expect([replay.turnCount, replay.verify()]).toEqual([length, null]);
      expect([...replay.exchanges(0)]).toHaveLength(length + 1);
      document.replaydata.cutoff = falseEnding;
      expect(game.openReplay(document).verify()?.subject).toBe("cutoff");
    },
  );

  it("fails at the turn of a move into water", async () => {
    const document = JSON.parse(
      await recorded(playAtRandom(scene(["A%....B%...."], { settings: { turns: 1 } }), 1)),
    );
    document.replaydata.ants[0][5] = "e";
    expect(game.openReplay(document).verify()).toEqual({
      turn: 1,
      subject: "move of the ant born at 0 0 in turn 0",
      recorded: "e",
      computed: "-",
    });
  });

  it.each([
    [(data) => data.revision++, "replaydata.revision: 4 is newer than 3, the last one known"],
    [(data) => data.map.data.pop(), "replaydata.map.data:"],
    [(data) => data.ants[1].splice(0, 1, 2), "replaydata.ants.1.0:"],
    [(data) => data.ants[0].splice(5, 1, "nx"), "replaydata.ants.0.5: moves must be"],
    [(data) => data.hills[0].splice(2, 1, 2), "replaydata.hills.0.2:"],
    [(data) => Object.assign(data, JSON.parse('{"cutoff_percent":1e999}')), "replaydata.cutoff_percent:"],
    [(data) => data.scores.pop(), "replaydata.scores:"],
    [(data) => Object.assign(data.map, { rows: 1e9 }), "replaydata.map.rows:"],
  ])("that is damaged is refused, with the field (%#)", async (damage, message) => {
    const document = JSON.parse(await duel());
    damage(document.replaydata);
    expect(() => game.openReplay(document)).toThrow(message);
  });
});

it("a bot reads messages in any case, past blank lines and unknown keys", () => {
  const input = `TURN 0\r\n\r\nRows 4\ncols  5\nweather fine\nplayer_seed -9223372036854775807\nREADY
turn 1\nF 3 4\n d 3 4 1\nx 1 2\nGo\nend\nplayers 3\nscore 1 None 0\nstatus survived None crashed 0\ngo\n`;
  expect([...createChunkReader(game.protocol)(input)]).toMatchObject([
    { phase: "setup", rows: 4, cols: 5, turnTimeMs: 500, playerSeed: -9223372036854775807n },
    { phase: "turn", turn: 1, food: [{ row: 3, col: 4 }], dead: [{ row: 3, col: 4, owner: 1 }], ants: [] },
    { phase: "end", scores: [1, null, 0], statuses: ["survived", null, "crashed 0"], food: [] },
  ]);
});
