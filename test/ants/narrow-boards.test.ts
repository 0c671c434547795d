import { expect, it } from "vitest";
import { reply, scene } from "./referee-support.js";

const board = (top: string, rows: number) => [top, ...Array(rows - 1).fill(".".repeat(top.length))];

it.each([
  [8, true],
  [9, false],
])("with %i rows, keeps the squares that an ant has left in sight: %s", (rows, isSeen) => {
  const match = scene(board(`A${".".repeat(20)}B${".".repeat(20)}`, rows));
  for (let col = 0; col < 10; col++) match.step([reply(`o 0 ${col} e`), reply()]);
  expect(match.prompt(0).text().includes("h 0 0 0\n")).toBe(isSeen);
});

it.each([
  ["stood still", [], ["o 0 3 w"], 0],
  ["moved", ["o 0 0 e"], [], 1],
])(
  "after the death of an ant that %s, its square is in sight only if it had left it",
  (_, ours, theirs, seen) => {
    const match = scene(board("a..b..........A..........B.............", 8));
    match.step([reply(...ours), reply(...theirs)]);
    match.referee.board.offerFood(0);
    expect(match.prompt(0).message().food).toHaveLength(seen);
  },
);

// On four rows the ant at 0 0 is in range of 2 1 both ways round, which then faces too many to kill 2 3.
it.each([
  [5, ["0 0 0", "2 6 0", "2 7 0"]],
  [4, ["0 0 0", "2 3 0", "2 6 0", "2 7 0"]],
])("with %i rows, counts an enemy once for each way round that it is in range", (rows, survivors) => {
  const match = scene(board("a...........0.....1.....", rows).with(2, ".b.a.baa................"));
  match.step([]);
  const { livingAnts, torus } = match.referee.board;
  expect(livingAnts.map(({ square, owner }) => `${torus.y(square)} ${torus.x(square)} ${owner}`)).toEqual(
    survivors,
  );
});
