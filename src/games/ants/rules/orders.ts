import { STILL, type Step } from "../../../grid/torus.js";
import type { Board } from "./board.js";
import { STEP_LETTERS } from "./pieces.js";

/** What became of one reply's lines, in the official log's words: refused ones end in ` # reason`. */
export interface OrderReview {
  readonly accepted: string[];
  readonly ignored: string[];
  readonly invalid: string[];
}

interface Order {
  readonly row: number;
  readonly col: number;
  readonly direction: Step;
}

const ORDER: RegExp = /^o\s+([+-]?\d+)\s+([+-]?\d+)\s+([nesw])$/;
const PLAIN_ORDER: RegExp = /^o \d+ \d+ [nesw]$/;
const ZERO: number = "0".charCodeAt(0);
const BLOCKED = "move blocked";

export function stepOf(letter: string): Step {
  return STEP_LETTERS.indexOf(letter) as Step;
}

function digitsValue(line: string, start: number, end: number): number {
  let value = 0;
  for (let index = start; index < end; index++) value = 10 * value + line.charCodeAt(index) - ZERO;
  return value;
}

/** Nearly every line is spelled plainly, and can be read without making a string. */
function parsePlainOrder(line: string): Order | null {
  if (!PLAIN_ORDER.test(line)) return null;
  let gap = 3;
  while (line[gap] !== " ") gap++;
  const last = line.length - 1;
  return {
    row: digitsValue(line, 2, gap),
    col: digitsValue(line, gap + 1, last - 1),
    direction: stepOf(line[last]),
  };
}

function parseOrder(line: string): Order | null {
  const parts = ORDER.exec(line);
  if (parts === null) return null;
  return { row: Number(parts[1]), col: Number(parts[2]), direction: stepOf(parts[3]) };
}

export function orderText(row: number, col: number, direction: Step): string {
  return `o ${row} ${col} ${STEP_LETTERS[direction]}`;
}

function syntaxFault(line: string): string {
  const words = line.split(/\s+/);
  if (words[0] !== "o") return "unknown action";
  if (words.length !== 4) return "incorrectly formatted order";
  return parseOrder(`o ${words[1]} ${words[2]} n`) === null ? "invalid row or col" : "invalid direction";
}

/** Hands the order to its ant, or says why not. */
function give(board: Board, player: number, { row, col, direction }: Order): string | null {
  const { torus } = board;
  if (row < -torus.height || row >= torus.height || col < -torus.width || col >= torus.width)
    return "out of bounds";
  // The official engine looks a negative index up from the far edge before it objects to it.
  const ant = board.antAt[torus.at(row, col)];
  if (ant === null || ant.owner !== player) return "not player ant";
  if (row < 0 || col < 0) return "out of bounds";
  if (ant.order !== STILL) return "duplicate order";
  if (board.blocks(torus.neighbour(ant.square, direction))) return BLOCKED;
  ant.order = direction;
  return null;
}

/** Judges a reply line by line, and gives the accepted orders to the player's ants. */
export function takeOrders(board: Board, player: number, lines: readonly string[]): OrderReview {
  const accepted: string[] = [];
  const ignored: string[] = [];
  const malformed: string[] = [];
  const illegal: string[] = [];
  for (const untrimmed of lines) {
    const plain = parsePlainOrder(untrimmed);
    const line = plain === null ? untrimmed.trim().toLowerCase() : untrimmed;
    const order = plain ?? parseOrder(line);
    if (order !== null) {
      const refusal = give(board, player, order);
      if (refusal === null) accepted.push(line);
      else (refusal === BLOCKED ? ignored : illegal).push(`${line} # ${refusal}`);
    } else if (line !== "" && line !== "go" && !line.startsWith("#")) {
      malformed.push(`${line} # ${syntaxFault(line)}`);
    }
  }
  return { accepted, ignored, invalid: malformed.concat(illegal) };
}

/** The well-formed orders among the lines, in plain spelling and row-major order. */
export function ordersIn(lines: readonly string[]): string[] {
  return lines
    .flatMap((line: string): Order | Order[] => parseOrder(line.trim().toLowerCase()) ?? [])
    .sort((one: Order, other: Order): number => one.row - other.row || one.col - other.col)
    .map(({ row, col, direction }: Order): string => orderText(row, col, direction));
}
