import { Random } from "../../src/core/random.js";
import {
  CONTEST_SETTINGS,
  type OwnedReport,
  type SquareReport,
} from "../../src/games/ants/protocol/message.js";
import { messageText } from "../../src/games/ants/protocol/writer.js";

// The largest official map.
const ROWS = 120;
const COLS = 200;
const WATER_SHARE = 0.15;
const FOOD = 100;
const FRONT_LENGTH = 10;

/**
 * The set-up and some turns of one position on the largest official map, with equal numbers a side. Half of
 * the ants face each other in lines, just out of range, and the rest are scattered.
 */
export function battlefieldMessages(antCount: number, turns: number): string[] {
  const random = new Random(antCount);
  const ants: Map<number, number> = new Map();
  for (let index = 0; index < antCount / 2; index++) {
    const front = Math.floor(index / FRONT_LENGTH);
    const square = (5 + 12 * (front % 10)) * COLS + 25 * Math.floor(front / 10) + (index % FRONT_LENGTH);
    ants.set(square, 0).set(square + 3 * COLS, 1);
  }
  const free = random.shuffle(
    [...Array(ROWS * COLS).keys()].filter((square: number): boolean => !ants.has(square)),
  );
  for (const [index, square] of free.splice(0, 2 * antCount - ants.size).entries())
    ants.set(square, index % 2);

  const report = (square: number): SquareReport => ({ row: Math.floor(square / COLS), col: square % COLS });
  const owned = ([square, owner]: [number, number]): OwnedReport => ({ ...report(square), owner });
  const water = free.splice(0, WATER_SHARE * ROWS * COLS).map(report);
  const seen = {
    hills: free.splice(0, 4).map((square: number, index: number): OwnedReport => owned([square, index % 2])),
    ants: [...ants].sort(([first]: number[], [second]: number[]): number => first - second).map(owned),
    food: free.splice(0, FOOD).map(report),
    dead: [],
  };
  const messages = [
    messageText({ phase: "setup", ...CONTEST_SETTINGS, rows: ROWS, cols: COLS, playerSeed: 1n }),
  ];
  for (let turn = 1; turn <= turns; turn++)
    messages.push(messageText({ phase: "turn", turn, water: turn === 1 ? water : [], ...seen }));
  return messages;
}
