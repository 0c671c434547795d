import { describe, expect, it } from "vitest";
import { game } from "../../src/games/ants/game.js";
import { replayText } from "../../src/games/ants/replay/write-replay.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { playAtRandom, reply, scene } from "./referee-support.js";

const crash = { lines: [], milliseconds: 0, failure: { kind: "crash", reason: "exited" } };
const documentOf = (match) => JSON.parse(replayText(match.referee));
const shown = (document, seat = 0) =>
  Array.from(game.openReplay(document).exchanges(seat), ({ prompt, recordedOrders }) => [
    prompt.text(),
    recordedOrders,
  ]);

/** Player 1 crashes in turn 2, and so player 0 is paid for its hill. */
function walkover() {
  const match = scene(["A.....B....."]);
  match.step([reply("o 0 0 e"), reply()]);
  match.step([reply(), crash]);
  return documentOf(match);
}

describe("a replay", () => {
  it("needs only its players, map and pieces", () => {
    const rows = ["A.*..a....*..B..b.*.....", ...Array(9).fill("...%........*...........")];
    const whole = documentOf(playAtRandom(scene(rows, { settings: { turns: 20 } }), 1));
    const { players, map, hills, ants, food, turns } = whole.replaydata;
    const bare = { replaydata: { players, map, hills, ants, food, turns } };
    const replay = game.openReplay(bare);
    expect([game.recognises(bare), replay.turnCount, replay.verify()]).toEqual([true, 20, null]);
    expect(shown(bare)).toEqual(shown(whole));
    expect(game.film(replay).ranks).toEqual([1, 1]);
    ants[0][3] = 5;
    expect(game.openReplay(bare).verify().turn).toBe(5);
  });

  it.each(["playerturns", "score", "rank", "game_length"])("with an ejection verifies without %s", (key) => {
    const document = walkover();
    if (key === "playerturns")
      document.replaydata.scores = [
        [1, 1, 1],
        [1, 1, 0],
      ];
    expect(game.openReplay({ ...document, [key]: undefined }).verify()).toBeNull();
  });

  it("verifies with the note that some engines added to the ending", () => {
    const document = walkover();
    document.replaydata.cutoff += " extended same";
    expect(game.openReplay(document).verify()).toBeNull();
  });

  it("that was cut off in the set-up verifies without its settings", () => {
    const document = documentOf(scene(["A.....B....."], { cutoff: { turns: 0, share: 0.85 } }));
    document.replaydata.cutoff_turn = undefined;
    expect([document.game_length, game.openReplay(document).verify()]).toEqual([0, null]);
  });

  it.each([
    [
      [
        [1, 1, 1],
        [1, 1],
      ],
      "15 November",
    ],
    [
      [
        [1, 1, 3],
        [1, 1],
      ],
      "28 September",
    ],
  ])("with the scores %j is blamed on the scoring before %s, unless it is forged too", (scores, date) => {
    const document = { ...walkover(), score: [3, 1] };
    document.replaydata.scores = scores;
    expect(game.openReplay(document).verify().likelyCause).toContain(`older scoring (before ${date}`);
    document.rank.reverse();
    expect(game.openReplay(document).verify()).not.toHaveProperty("likelyCause");
  });

  it("of other rules shows a bot what was recorded", () => {
    const document = documentOf(
      playAtRandom(scene(["A.B........."], { settings: { attackRadius2: 0, turns: 1 } }), 1),
    );
    Object.assign(document, { game_length: 3, playerturns: [3, 3] });
    Object.assign(document.replaydata, {
      attackradius2: 5,
      hills: document.replaydata.hills.map((hill) => hill.with(3, 4)),
      ants: [
        [0, 0, 0, 4, 0, "--w"],
        [0, 2, 0, 4, 1, "---"],
      ],
    });
    expect(game.openReplay(document).verify().turn).toBe(1);
    expect(shown(document).at(-1)).toEqual(["turn 3\nh 0 0 0\nh 0 2 1\na 0 0 0\na 0 2 1\ngo\n", ["o 0 0 w"]]);
  });

  it("of revision 2, in which food turns into ants, opens and is called older", () => {
    const ants = [
      [0, 0, 0, 0, 3, 0, "e-"],
      [0, 6, 0, 0, 3, 1, "--"],
      [0, 2, 0, 1, 3, 0, "e"],
      [0, 9, 1, 3],
    ];
    const map = { rows: 1, cols: 12, data: ["....%......."] };
    const document = { challenge: "ants", replaydata: { revision: 2, players: 2, cutoff: false, map, ants } };
    expect(shown(document).slice(1)).toEqual([
      ["turn 1\nw 0 4\na 0 0 0\na 0 6 1\nf 0 2\ngo\n", ["o 0 0 e"]],
      ["turn 2\na 0 1 0\na 0 2 0\na 0 6 1\nf 0 9\ngo\n", ["o 0 2 e"]],
    ]);
    expect(game.openReplay(document).verify().likelyCause).toContain("no hills");
  });

  it("that wraps the early beta's text is named as such", () => {
    expect(() => game.openReplay({ challenge: "ants", replaydata: "v ants 1\n" })).toThrow("early beta");
  });

  it("of 1,500 turns verifies", () => {
    const match = scene(["A%.....%B%.....%"], { settings: { turns: 1500 } });
    const replay = game.openReplay(documentOf(playAtRandom(match, 1)));
    expect([replay.turnCount, replay.verify()]).toEqual([1500, null]);
  });
});

describe("a bot's input", () => {
  const read = (text: string) => [...createChunkReader(game.protocol)(text)];

  it("numbers an owner given as None after those already met", () => {
    const turns = read("turn 1\nd 1 1 None\ngo\nturn 2\na 5 9 1\ngo\nturn 3\nd 6 6 None\ngo\n");
    expect(turns.flatMap(({ dead }) => dead.map(({ owner }) => owner))).toEqual([1, 2]);
  });

  it.each([
    "a 1 2",
    "a x 2 0",
    "h 1 2 NaN",
    "w 1",
    "f 1 1e999",
    "d None 2 0",
    "f 1.5 2",
    "end\nscore 1 x",
    "end\nplayerturns nan",
  ])("refuses %j", (lines) => expect(() => read(`${lines}\ngo\n`)).toThrow("needs a whole number"));
});
