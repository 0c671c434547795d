// What the kit puts around a game's own lines.
import type { Message, MessageReader, Protocol } from "../core/protocol.js";
import type { GameDefinition } from "../core/rules.js";
import { quote } from "./faults.js";

export interface ViewMessage extends Message {
  readonly turn: number;
  readonly seat: number;
  readonly players: number;
  /** For the bot's own chances. It differs by game and by seat. */
  readonly seed: number;
  readonly lines: readonly string[];
}

const END = "go";
const HEADING: RegExp = /^\s*turn (\d+) (\d+) (\d+) (\d+)\s*$/;

export const protocol: Protocol<ViewMessage> = { createReader, endsReply: isEnd };

export function messageOfView(fields: Omit<ViewMessage, "phase">): ViewMessage {
  return { ...fields, phase: fields.turn === 0 ? "setup" : "turn" };
}

export function writeMessage({ turn, seat, players, seed, lines }: ViewMessage): string {
  return [`turn ${turn} ${seat} ${players} ${seed}`, ...lines, END, ""].join("\n");
}

export function writeReply(orders: readonly string[]): string[] {
  return [...orders, END];
}

export function ordersIn(reply: readonly string[]): string[] {
  return reply.map((line: string): string => line.trim()).filter((line) => line !== "" && !isEnd(line));
}

/** Whether it would arrive as the one line that it is. */
export function isLine(line: unknown): line is string {
  return typeof line === "string" && !/[\r\n]/.test(line) && !isEnd(line);
}

export function timeLimitOf({ turnTimeMs, setupTimeMs }: GameDefinition, turn: number): number {
  return turn === 0 ? (setupTimeMs ?? 10_000) : (turnTimeMs ?? 1000);
}

function isEnd(line: string): boolean {
  return line.trim().toLowerCase() === END;
}

function createReader(): MessageReader<ViewMessage> {
  let heading: number[] | null = null;
  let lines: string[] = [];
  return (line: string): ViewMessage | null => {
    if (heading === null) {
      if (line.trim() === "") return null;
      heading = HEADING.exec(line)?.slice(1).map(Number) ?? null;
      if (heading === null)
        throw new Error(`expected "turn <number> <seat> <players> <seed>", not ${quote(line)}`);
      lines = [];
    } else if (isEnd(line)) {
      const [turn, seat, players, seed] = heading;
      heading = null;
      return messageOfView({ turn, seat, players, seed, lines });
    } else lines.push(line);
    return null;
  };
}
