import { STILL } from "../../../grid/torus.js";
import type { GameMap } from "../board.js";
import { NumberReader, TOO_LARGE } from "./number-line.js";

const MAX_NAME_BYTES = 30;

const reader: NumberReader = new NumberReader();

export function withoutCarriageReturn(line: string): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}

/** The part of a name that the engine keeps. A character that the cut splits becomes U+FFFD. */
export function cutName(name: string): string {
  return Buffer.from(name.slice(0, MAX_NAME_BYTES)).toString("utf8", 0, MAX_NAME_BYTES);
}

/** What the engine calls a bot that never gave its name, whatever the cause. */
export function nameOfSilentBot(playerId: number): string {
  return `Bot #${playerId}; timed out during Init`;
}

/** The last order for each square, row-major. Orders to stay are left out, as a replay cannot show them. */
export function ordersIn(lines: readonly string[]): string[] {
  const numbers = reader.read(withoutCarriageReturn(lines[0] ?? "")) ?? [];
  const lastOrders = new Map<string, number[]>();
  for (let next = 0; next + 2 < numbers.length && numbers[next + 2] < TOO_LARGE; next += 3) {
    const [x, y] = [numbers[next], numbers[next + 1]];
    lastOrders.set(`${x} ${y}`, [x, y, numbers[next + 2] & 0xff]);
  }
  return [...lastOrders.values()]
    .filter(([, , direction]: number[]): boolean => direction !== STILL)
    .sort(([x, y]: number[], [otherX, otherY]: number[]): number => y - otherY || x - otherX)
    .map((order: number[]): string => order.join(" "));
}

/** One player's share of a turn's moves, in the form of `ordersIn`. */
export function ordersOn({ width, owners }: GameMap, moves: Uint8Array, playerId: number): string[] {
  const orders: string[] = [];
  for (let square = 0; square < moves.length; square++) {
    if (owners[square] !== playerId || moves[square] === STILL) continue;
    orders.push(`${square % width} ${Math.floor(square / width)} ${moves[square]}`);
  }
  return orders;
}
