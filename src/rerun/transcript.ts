import { InputError } from "../core/errors.js";
import type { Replay } from "../core/replay.js";
import { seatOfPlayer } from "../replay/replay-file.js";

/** An exchange as plain data, which can be saved or sent to another process. */
export interface RecordedTurn {
  /** 0 is the set-up exchange. */
  readonly turn: number;
  /** The engine's text. */
  readonly input: string;
  readonly timeLimitMs: number;
  readonly unitCount: number;
  readonly recordedOrders: readonly string[];
}

/** What one player was sent and what it ordered, from the set-up to `lastTurn` or to its last turn. */
export function transcribe(replay: Replay, player: number, lastTurn?: number): RecordedTurn[] {
  const turns: RecordedTurn[] = [];
  for (const exchange of replay.exchanges(seatOfPlayer(replay, player))) {
    const { turn, prompt, timeLimitMs, unitCount, recordedOrders } = exchange;
    turns.push({ turn, input: prompt.text(), timeLimitMs, unitCount, recordedOrders });
    if (turn === lastTurn) return turns;
  }
  if (turns.length < 2) throw new InputError(`--player: player ${player} played no turn of this game`);
  if (lastTurn === undefined) return turns;
  throw new InputError(`--turn: player ${player} played turns 1 to ${turns.at(-1)?.turn}, not ${lastTurn}`);
}
