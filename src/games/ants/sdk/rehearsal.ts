import { Random } from "../../../core/random.js";
import type { OwnedReport, SetupMessage, SquareReport } from "../protocol/message.js";
import { messageText } from "../protocol/writer.js";
import { DIRECTIONS, type Direction } from "./directions.js";
import type { Turn } from "./turn.js";
import type { MyAnt, Wish } from "./types.js";

const TURNS = 8;
// Larger maps hold larger colonies, whose first battle should not be the one that gets the code compiled.
const SQUARES_PER_ANT = 80;
const FEWEST_ANTS = 10;
/** Water is reported as it is discovered. */
const SQUARES_PER_NEW_WATER = 80;

/** On a map of the real size, so that the tables and buffers which depend on it are ready too. */
export function rehearsalInput(setup: SetupMessage): string {
  const { rows, cols } = setup;
  const random = new Random(1);
  const isTaken = new Uint8Array(rows * cols);
  const take = (tries: number): SquareReport[] => {
    const reports: SquareReport[] = [];
    for (let attempt = 0; attempt < tries; attempt++) {
      const square = random.integer(isTaken.length);
      if (!isTaken[square]) reports.push({ row: Math.floor(square / cols), col: square % cols });
      isTaken[square] = 1;
    }
    return reports;
  };
  const takeOwned = (tries: number): OwnedReport[] =>
    take(tries).map(
      ({ row, col }: SquareReport, index: number): OwnedReport => ({ row, col, owner: index % 2 }),
    );

  const colony = Math.max(FEWEST_ANTS, isTaken.length / SQUARES_PER_ANT);
  const hills = takeOwned(2);
  const ants = [hills[0], ...takeOwned(2 * colony)];
  const food = take(colony / 3);
  let text = messageText(setup);
  for (let turn = 1; turn <= TURNS; turn++) {
    const dead = ants.splice(Math.max(1, ants.length - 1));
    const water = take(isTaken.length / SQUARES_PER_NEW_WATER);
    text += messageText({ phase: "turn", turn, water, hills, ants, food, dead });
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
