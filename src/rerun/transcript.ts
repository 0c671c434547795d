import { InputError } from "../core/errors.js";
import type { Message, Prompt, Protocol } from "../core/protocol.js";
import type { Replay } from "../core/replay.js";
import { seatOfPlayer } from "../referee/replay-file.js";
import { createChunkReader } from "../runtime/read-messages.js";

/** An exchange as plain data, which can be saved or sent to another thread. */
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

/** Makes one seat's prompts from their text. Each must be used once, in order, since a reader has state. */
export function createPrompter(protocol: Protocol): (input: string) => Prompt {
  const read = createChunkReader(protocol);
  return (input: string): Prompt => ({
    text: (): string => input,
    message(): Message {
      const messages = [...read(input)];
      if (messages.length === 1) return messages[0];
      throw new InputError(`a turn's input holds ${messages.length} messages, not one`);
    },
  });
}
