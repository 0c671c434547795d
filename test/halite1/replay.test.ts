import { expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { game } from "../../src/games/halite1/game.js";
import { playOut, replayOf, says, timedOut } from "./support.js";

/** Three idle players on 9x9: the first is ejected in turn 3, and the second in turn 6. */
function shortGame() {
  const match = game.createMatch({
    names: ["a", "b", "c"],
    seed: 4,
    size: { width: 9, height: 9 },
    record: true,
  });
  return replayOf(
    playOut(match, 3, (seat, turn) => (seat < 2 && turn === 3 * seat + 3 ? timedOut : says(""))),
  );
}

const placeOf = (frame, id: number) => {
  const square = frame.flat().findIndex(([owner]) => owner === id);
  return { x: square % 9, y: Math.floor(square / 9) };
};

it("verifies a game by inferring its ejections", async () => {
  const replay = game.openReplay(await shortGame());
  expect([replay.turnCount, replay.verify()]).toEqual([6, null]);
});

it.each<[string, number, RegExp, (file) => void]>([
  ["a strength", 4, /\(0, 0\) strength/, (file) => file.frames[4][0][0][1]--],
  ["an owner", 6, /\(0, 0\) owner/, (file) => file.frames[6][0][0].splice(0, 1, 3)],
  ["a start square", 0, /player 2 start/, (file) => file.frames[0][0][0].splice(0, 1, 2)],
  ["a neutral square's move", 2, /neutral square \(0, 0\) move/, (file) => file.moves[1][0].splice(0, 1, 2)],
  [
    "the move of a player as it is ejected",
    3,
    /square/,
    (file) => {
      const { x, y } = placeOf(file.frames[2], 1);
      file.moves[2][y][x] = 9;
    },
  ],
  [
    "the last turn dropped",
    5,
    /the game/,
    (file) =>
      Object.assign(file, { num_frames: 6, frames: file.frames.slice(0, 6), moves: file.moves.slice(0, 5) }),
  ],
  [
    "a turn added",
    6,
    /the game/,
    (file) =>
      Object.assign(file, {
        num_frames: file.frames.push(file.frames[6]),
        moves: [...file.moves, file.moves[0]],
      }),
  ],
])("fails a replay altered in %s", async (_, turn, subject, alter) => {
  const file = await shortGame();
  alter(file);
  expect(game.openReplay(file).verify()).toMatchObject({ turn, subject: expect.stringMatching(subject) });
});

it("needs only the grids", async () => {
  const { productions, frames, moves } = await shortGame();
  const replay = game.openReplay({ productions, frames, moves });
  expect([replay.turnCount, replay.verify(), replay.players.at(-1)]).toEqual([
    6,
    null,
    { id: 3, name: "player 3" },
  ]);
});

it("suspects an altered engine only if every turn follows the rules", async () => {
  const { productions, frames, moves } = await shortGame();
  const verify = () =>
    game.openReplay({ productions, frames: frames.slice(0, 6), moves: moves.slice(0, 5) }).verify();
  expect(verify().likelyCause).toContain("another turn");
  frames[5][0][0][1]--;
  expect(verify()).not.toHaveProperty("likelyCause");
});

it.each<[string, (file) => void]>([
  ["version: is newer than 11", (file) => file.version++],
  ["moves: is missing", (file) => delete file.moves],
  ["width: ", (file) => Object.assign(file, { width: 1e9 })],
  ["player_names: has 2 entries, not 3", (file) => file.player_names.pop()],
  ["frames: has 6 entries, not 7", (file) => file.frames.pop()],
  ["frames[2][3]: has 8 entries, not 9", (file) => file.frames[2][3].pop()],
  ["frames[1][0][2]: is not a pair of an owner (0 to 3)", (file) => file.frames[1][0][2].splice(0, 1, 4)],
  ["moves[0][1][0]: is not a whole number", (file) => file.moves[0][1].splice(0, 1, 256)],
  ["productions[8]: is not a list", (file) => file.productions.splice(8, 1, null)],
])("refuses a broken file: %s", async (message, spoil) => {
  const file = await shortGame();
  spoil(file);
  expect(game.recognises(file)).toBe(true);
  expect(() => game.openReplay(file)).toThrow(InputError);
  expect(() => game.openReplay(file)).toThrow(message);
});
