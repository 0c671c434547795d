import { createTurn, defineBot } from "halyard/ants";
import { describe, expect, expectTypeOf, it } from "vitest";
import { CONTEST_SETTINGS } from "../../src/games/ants/protocol/message.js";
import { BotRunner } from "../../src/runtime/bot-runner.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { warmUp } from "../../src/runtime/warm-up.js";
import { coordinates, session, type TestTurn } from "./session.js";

const allGo = (direction: "e" | "w") => (turn: TestTurn) =>
  turn.moveAll(turn.myAnts.map((ant) => ({ ant, directions: [direction] })));
const ids = (ants: readonly { id: number }[]) => ants.map((ant) => ant.id);

describe("under the fog", () => {
  it("remembers water, hills and food, and when each square was last seen", () => {
    const play = session({ viewRadius2: 4 });
    play(["1%a*........"]);
    const { turn } = play(["......a....."]);
    expect([turn.isWater(1), turn.isVisible(1), turn.isVisible({ x: 8, y: 0 })]).toEqual([true, false, true]);
    expect(turn.enemyHills).toEqual([{ x: 0, y: 0, square: 0, owner: 1 }]);
    expect([coordinates(turn.food), coordinates(turn.knownFood)]).toEqual([[], ["3,0"]]);
    expect([...turn.lastSeen]).toEqual([1, 1, 1, 1, 2, 2, 2, 2, 2, 0, 0, 0]);
  });

  it("forgets a hill or a food once its square is seen without it", () => {
    const play = session({ viewRadius2: 4 });
    play(["1.a*0......."]);
    const { turn } = play([".a.........."]);
    expect([turn.enemyHills, turn.knownFood, turn.hillAt(0)]).toEqual([[], [], null]);
    expect(coordinates(turn.myHills)).toEqual(["4,0"]);
  });

  it("is not upset by an author who empties the lists", () => {
    const play = session({ viewRadius2: 4 });
    play(["1*a........."], (turn) => {
      turn.move(turn.myAnts[0], "e");
      for (const list of [turn.myAnts, turn.enemyHills, turn.knownFood, turn.food]) list.length = 0;
    });
    const { turn } = play(["...a........"], undefined, { food: [{ row: 0, col: 1 }] });
    expect([ids(turn.myAnts), coordinates(turn.enemyHills)]).toEqual([[0], ["0,0"]]);
  });
});

it("keeps food, ants, hills and both sides' dead as separate layers", () => {
  const dead = [
    { row: 0, col: 2, owner: 1 },
    { row: 0, col: 2, owner: 0 },
  ];
  const { turn } = session()(["A.*.B"], undefined, { dead });
  expect([turn.food, turn.enemyDead, turn.myDead].map(coordinates)).toEqual([["2,0"], ["2,0"], ["2,0"]]);
  expect([turn.myAnts, turn.myHills, turn.enemyAnts, turn.enemyHills].map(coordinates).join()).toBe(
    "0,0,0,0,4,0,4,0",
  );
  expect([turn.antAt(4)?.owner, turn.hillAt(4)?.owner, turn.myAntAt(4), turn.hasFood(2)]).toEqual([
    1,
    1,
    null,
    true,
  ]);
});

describe("an ant's identity", () => {
  it("follows it across the wrap, with the author's state", () => {
    const play = session();
    const first = play(["a.a.."], (turn) => {
      turn.myAnts[0].state.notes.push("scout");
      allGo("w")(turn);
    });
    const { turn } = play([".a..a"]);
    expect(turn.myAnts.map((ant) => [ant.id, ant.state.notes])).toEqual([
      [1, []],
      [0, ["scout"]],
    ]);
    expect(turn.myAnts[1]).toBe(first.turn.myAnts[0]);
  });

  it("survives a whole column's moves being blocked", () => {
    const play = session();
    play(["aaa.."], allGo("e"));
    const { turn } = play(["aaa.."]);
    expect(turn.myAnts.map((ant) => [ant.id, ant.wasBlocked]).join(" ")).toBe("0,true 1,true 2,true");
  });

  it("survives a swap", () => {
    const play = session();
    play(["aa.."], (turn) =>
      turn.moveAll(turn.myAnts.map((ant, index) => ({ ant, directions: [index === 0 ? "e" : "w"] }))),
    );
    expect(ids(play(["aa.."]).turn.myAnts)).toEqual([1, 0]);
  });

  it("is kept when a rerun moves it another way", () => {
    const play = session();
    play([".a..."], allGo("e"));
    expect(ids(play(["a...."]).turn.myAnts)).toEqual([0]);
  });

  it("is not passed to the ant that spawns where it died", () => {
    const play = session();
    play(["a0..."], allGo("e"));
    const { turn } = play([".A..."], undefined, { dead: [{ row: 0, col: 1, owner: 0 }] });
    expect(turn.myAnts).toMatchObject([{ id: 1, born: 2, isAlive: true }]);
    expect(turn.myDead).toMatchObject([{ id: 0, x: 1, isAlive: false }]);
    expect(turn.move(turn.myDead[0], "e")).toBe(false);
  });
});

it("lets an ant wait some turns, or be woken", () => {
  const play = session();
  const playIdle = (turn: TestTurn) => {
    for (const ant of turn.myAnts) turn.move(ant, "e");
  };
  const waiting = play(["a.a."], (turn) => {
    turn.wait(turn.myAnts[0], 3);
    turn.wait(turn.myAnts[1], Infinity);
    playIdle(turn);
  });
  expect([waiting.orders, waiting.turn.idleAnts()]).toEqual([[], []]);
  expect([2, 3, 4].map(() => play(["a.a."], playIdle).orders)).toEqual([[], [], ["o 0 0 e"]]);
  const woken = play([".aa."], (turn) => turn.wait(turn.myAnts[1], 0) && playIdle(turn));
  expect(woken.orders).toEqual(["o 0 2 e"]);
});

it("gives directions across the wrap, on odd and even sizes", () => {
  const turn = createTurn(["a....", ".....", ".....", "....."]);
  expect(turn).toMatchObject({ width: 5, height: 4, me: 0, turnLimit: 1000 });
  const from = (x: number, y: number) => turn.directionsTo(0, { x, y }).join("");
  expect([from(2, 0), from(3, 0), from(0, 2), from(4, 3), from(0, 0)]).toEqual(["e", "w", "ns", "nw", ""]);
  expect([turn.neighbour(0, "n"), turn.distance(0, { x: -1, y: -1 })]).toEqual([
    { x: 0, y: 3, square: 15 },
    2,
  ]);
});

describe("defineBot", () => {
  const bot = defineBot({
    name: "typed",
    parameters: { reach: { value: 3, min: 1, max: 9 } },
    antState: (ant) => ({ home: ant.square }),
    setup: () => ({ turns: 0 }),
    play(turn, memory) {
      expectTypeOf(turn.myAnts[0].state).toEqualTypeOf<{ home: number }>();
      memory.turns += turn.parameters.reach + turn.myAnts[0].state.home;
    },
  });
  const setup = { phase: "setup", ...CONTEST_SETTINGS, rows: 9, cols: 9, playerSeed: 0n } as const;

  it("lends its parameters and ant state to a scene", () => {
    const memory = { turns: 0 };
    bot.play(createTurn(["..a"], bot), memory);
    expect(memory.turns).toBe(5);
  });

  it("uses all 64 bits of the seed", () => {
    const seeds = [0n, 1n, -1n, 2n ** 32n, 2n ** 63n - 1n, 2n ** 63n - 2n, -(2n ** 63n)];
    expect(new Set(seeds.map((playerSeed) => bot.sdk.seedFrom({ ...setup, playerSeed }))).size).toBe(
      seeds.length,
    );
  });

  it.each([1, 3, 200])("rehearses on a map %i squares across", (side) => {
    const runner = new BotRunner({ ...bot, play: bot.sdk.understudy }, { backend: "verify" });
    const messages = createChunkReader(bot.sdk.protocol)(
      bot.sdk.rehearsalInput({ ...setup, rows: side, cols: side }),
    );
    const replies = [...messages].map((message) => runner.answer(message));
    expect([runner.firstError, replies.length > 2]).toEqual([null, true]);
  });

  it("stops a rehearsal that hangs on a later turn, and gives the output back", () => {
    const { write } = process.stdout;
    const play = (turn) => {
      while (turn.number === 3);
    };
    warmUp({ ...bot, setup: undefined, rehearse: true, play }, { ...setup, turnTimeMs: 100 }, {});
    expect(process.stdout.write).toBe(write);
  });

  it("rehearses only while the start-up time is ample", () => {
    const turnsRehearsed = (loadTimeMs: number) => {
      let count = 0;
      warmUp(
        { ...bot, setup: undefined, rehearse: true, play: () => void count++ },
        { ...setup, loadTimeMs },
        {},
      );
      return count;
    };
    expect([turnsRehearsed(0), turnsRehearsed(1e6)]).toEqual([0, 8]);
  });

  it("names what is wrong with a scene", () => {
    expect(() => createTurn(["a.", "."])).toThrow("row 1 has 1 squares");
    expect(() => createTurn(["a?"])).toThrow('unknown mark "?"');
    expect(() => createTurn([])).toThrow("from 1 to 256");
  });
});

it.each([[{ patience: 7 }], [{ patience: { value: 7, min: 1, max: 9 } }]])(
  "gives a scene the parameters %j",
  (parameters) => {
    expect(createTurn(["a."], { parameters }).parameters).toEqual({ patience: 7 });
  },
);
