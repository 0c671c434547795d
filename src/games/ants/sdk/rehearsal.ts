import { Random } from "../../../core/random.js";
import type { OwnedReport, SetupMessage, SquareReport } from "../protocol/message.js";
import { messageText } from "../protocol/writer.js";
import { DIRECTIONS, type Direction } from "./directions.js";
import type { Turn } from "./turn.js";
import type { MyAnt, Wish } from "./types.js";

const TURNS = 4;
const LONGEST_SIDE = 64;
// Larger maps hold larger colonies, whose first battle should not be the one that gets the code compiled.
const SQUARES_PER_ANT = 160;
const FEWEST_ANTS = 10;
const MOST_ANTS = 150;

export function rehearsalInput(setup: SetupMessage): string {
  const rows = Math.min(setup.rows, LONGEST_SIDE);
  const cols = Math.min(setup.cols, LONGEST_SIDE);
  const squares = new Random(1).shuffle([...Array(rows * cols).keys()]);
  const take = (count: number): SquareReport[] =>
    squares
      .splice(0, count)
      .map((square: number): SquareReport => ({ row: Math.floor(square / cols), col: square % cols }));
  const takeOwned = (count: number): OwnedReport[] =>
    take(count).map((report: SquareReport, index: number): OwnedReport => ({ ...report, owner: index % 2 }));

  const colony = Math.round((setup.rows * setup.cols) / SQUARES_PER_ANT);
  const hills = takeOwned(2);
  const ants = [hills[0], ...takeOwned(2 * Math.max(FEWEST_ANTS, Math.min(MOST_ANTS, colony)))];
  let text = messageText({ ...setup, rows, cols });
  for (let turn = 1; turn <= TURNS; turn++) {
    const dead = ants.splice(-1);
    text += messageText({ phase: "turn", turn, water: take(30), hills, ants, food: take(6), dead });
  }
  return text;
}

export function understudy(turn: Turn<string>): void {
  turn.navigate(turn.nearestPairs(turn.myAnts, turn.food, { limit: 10 }));
  const field = turn.distanceField(turn.enemyHills, { limit: 20 });
  turn.moveAll(turn.idleAnts().map((ant: MyAnt): Wish => ({ ant, directions: turn.downhill(field, ant) })));
  for (const ant of turn.idleAnts())
    DIRECTIONS.some((direction: Direction): boolean => turn.move(ant, direction));
}
