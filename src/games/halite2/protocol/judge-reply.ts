import { printable } from "../../../core/text.js";
import type { Order } from "./orders.js";
import { ReplyStream } from "./reply-stream.js";

const MAX_NAME_BYTES = 30;
const QUOTED_CHARACTERS = 40;

/** Something in a reply that gets its bot ejected. */
export interface Offence {
  readonly kind: "character" | "thrust" | "repeat" | "command" | "quit";
  readonly reason: string;
  /** The character, thrust or ship id at fault. */
  readonly culprit: string;
  /** The ship that the official engine would name, and the offset that it would point to. */
  readonly shipId: string;
  readonly offset: number;
}

export interface Verdict {
  /** After an offence, those that came before it. */
  readonly orders: readonly Order[];
  readonly offence: Offence | null;
}

/** The reply without its carriage return, if it has one. */
export function replyLine([line = ""]: readonly string[]): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}

export function readName(lines: readonly string[]): string {
  // Decoding as a stream drops a character that the cut has split.
  const bytes = new TextEncoder().encode(replyLine(lines)).subarray(0, MAX_NAME_BYTES);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes, { stream: true });
}

export function judgeReply(lines: readonly string[], maxThrust: number): Verdict {
  const line = replyLine(lines);
  const orders: Order[] = [];
  return { orders, offence: strayCharacter(line) ?? readOrders(line, maxThrust, orders) };
}

function strayCharacter(line: string): Offence | null {
  const offset = line.search(/[^0-9 tduq-]/);
  if (offset < 0) return null;
  const [culprit] = line.slice(offset, offset + 2);
  const context = line.slice(Math.max(0, offset - QUOTED_CHARACTERS / 4)).slice(0, QUOTED_CHARACTERS);
  const reason = printable(`sent "${culprit}", which no order may contain, in "${context}"`);
  return { kind: "character", reason, culprit, shipId: "0", offset };
}

function readOrders(line: string, maxThrust: number, orders: Order[]): Offence | null {
  const stream = new ReplyStream(line);
  const seen = new SeenIds();
  const offence = (kind: Offence["kind"], culprit: unknown, shipId: unknown, reason: string): Offence => {
    return { kind, reason, culprit: String(culprit), shipId: String(shipId), offset: stream.offset };
  };
  for (let letter = stream.readLetter(); letter !== ""; letter = stream.readLetter()) {
    if (letter !== "t" && letter !== "d" && letter !== "u") {
      const reason = `sent "${letter}" where an order should begin with t, d or u (character ${stream.offset})`;
      return offence(letter === "q" ? "quit" : "command", letter, 0, reason);
    }
    const id = stream.readId();
    const order = readOrder(stream, letter, Number(id));
    if (order.type === "thrust" && order.magnitude > maxThrust) {
      const reason = `gave ship ${id} a thrust of ${order.magnitude}, and the most is ${maxThrust}`;
      return offence("thrust", order.magnitude, id, reason);
    }
    if (!seen.add(id)) return offence("repeat", id, id, `gave ship ${id} two orders`);
    orders.push(order);
  }
  return null;
}

function readOrder(stream: ReplyStream, letter: "t" | "d" | "u", shipId: number): Order {
  if (letter === "u") return { type: "undock", shipId };
  if (letter === "d") return { type: "dock", shipId, planetId: Number(stream.readId()) };
  return { type: "thrust", shipId, magnitude: stream.readShort(), angle: stream.readShort() };
}

const SMALL_IDS: number = 2 ** 16;

/** For each small id, the last set that held it. It is shared, so only the newest set may be used. */
const lastHolder: Float64Array = new Float64Array(SMALL_IDS);
let setCount = 0;

/** The ship ids of one reply. Real ids are small, and marking them in a table is much faster than a `Set`. */
class SeenIds {
  private readonly serial: number = ++setCount;
  private large: Set<number | bigint> | undefined;

  /** False if the id was there already. */
  add(id: number | bigint): boolean {
    if (typeof id === "number" && id < SMALL_IDS) {
      const isNew = lastHolder[id] !== this.serial;
      lastHolder[id] = this.serial;
      return isNew;
    }
    this.large ??= new Set();
    return this.large.size < this.large.add(id).size;
  }
}
