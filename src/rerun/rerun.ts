import { url as debuggerUrl } from "node:inspector";
import type { Game } from "../core/game.js";
import type { Backend } from "../core/tools.js";
import type { BotSource } from "../loader/bot-source.js";
import { openOnThisThread, openSeat } from "../match/seats/create-seat.js";
import { createPrompter } from "../runtime/read-messages.js";
import type { RecordedTurn } from "./transcript.js";

export interface RerunOptions {
  readonly backend: Backend;
  readonly timeLimits: boolean;
  /** Called just before the bot is shown a turn. */
  readonly beforeTurn?: (turn: number) => void;
}

export interface RerunTurn {
  readonly turn: number;
  readonly same: boolean;
  readonly orders: readonly string[];
  readonly recordedOrders: readonly string[];
  readonly milliseconds: number;
  /** The end of what the bot logged during this turn. */
  readonly log: string;
}

/** Why a bot could not be shown the rest of the game. */
export interface TurnFailure {
  readonly turn: number;
  readonly reason: string;
  readonly stderrTail: string;
}

export interface Rerun {
  readonly bot: string;
  /** From the set-up exchange, which has no orders, to the last turn that the bot answered. */
  readonly turns: readonly RerunTurn[];
  readonly failure: TurnFailure | null;
  readonly warnings: readonly string[];
}

const MAX_TURN_LOG_CHARACTERS: number = 2 ** 16;

/** Shows a bot a recorded game. Its orders change nothing: each turn is the recorded one. */
export async function rerun(
  game: Game,
  source: BotSource,
  recorded: readonly RecordedTurn[],
  { backend, timeLimits, beforeTurn }: RerunOptions,
): Promise<Rerun> {
  let log = "";
  const keepLog = (text: string): void => {
    log += text;
    if (log.length > 2 * MAX_TURN_LOG_CHARACTERS) log = log.slice(-MAX_TURN_LOG_CHARACTERS);
  };
  // No warm-up: its made-up turns would stop at the author's breakpoints.
  const options = { backend, timeLimits, log: keepLog };
  // A debugger is attached to this process, and would not see into another.
  const { name, seat } = await (source.kind === "module" && debuggerUrl() !== undefined
    ? openOnThisThread(game, source, options)
    : openSeat(game, source, options));
  const promptFor = createPrompter(game.protocol, backend);
  const turns: RerunTurn[] = [];
  let failure: TurnFailure | null = null;
  try {
    for (const { turn, input, timeLimitMs, recordedOrders } of recorded) {
      beforeTurn?.(turn);
      const answer = await seat.ask(promptFor(input), timeLimits ? timeLimitMs : Number.POSITIVE_INFINITY);
      if (answer.failure !== null) {
        failure = { turn, reason: answer.failure.reason, stderrTail: seat.stderrTail() };
        break;
      }
      const orders = turn === 0 ? recordedOrders : game.ordersIn(answer.lines);
      const same = orders.join("\n") === recordedOrders.join("\n");
      turns.push({ turn, same, orders, recordedOrders, milliseconds: answer.milliseconds, log });
      log = "";
    }
  } finally {
    await seat.close(null);
  }
  return { bot: name, turns, failure, warnings: seat.warnings() };
}

export type OrderPair = [now: string, recorded: string];

/** One row for each unit that has an order on either side; a side without one is empty. */
export function sideBySide(game: Game, { orders, recordedOrders }: RerunTurn): OrderPair[] {
  const rows = new Map<string, OrderPair>();
  [orders, recordedOrders].forEach((side: readonly string[], column: number): void => {
    for (const order of side) {
      const unit = game.unitOrdered?.(order) ?? order;
      const row = rows.get(unit) ?? ["", ""];
      row[column] = row[column] === "" ? order : `${row[column]}; ${order}`;
      rows.set(unit, row);
    }
  });
  const units = [...rows.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
  return units.map((unit: string): OrderPair => rows.get(unit) as OrderPair);
}
