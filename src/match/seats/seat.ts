import type { Answer, Failure } from "../../core/match.js";
import type { Message, Prompt } from "../../core/protocol.js";

/** One bot in one game, as the match loop sees it. */
export interface Seat<M extends Message = Message> {
  /** True for a module, which is asked while no other bot is thinking. */
  readonly thinksAlone: boolean;
  /** Never throws for the bot's faults: they come back as the answer's failure. */
  ask(prompt: Prompt<M>, limitMs: number): Answer | Promise<Answer>;
  /** Sends the last message, if there is one, and ends the bot. Safe to call twice. */
  close(farewell: Prompt<M> | null): void | Promise<void>;
  /** The end of what the bot wrote to stderr or its log. */
  stderrTail(): string;
  /** What the author should know, though it cost no ejection. */
  warnings(): string[];
}

const TAIL_CHARACTERS = 2000;

export function keepTail(tail: string, more: string): string {
  return (tail + more.slice(-TAIL_CHARACTERS)).slice(-TAIL_CHARACTERS);
}

export function timeoutAfter(limitMs: number): Failure {
  return { kind: "timeout", reason: `no reply within ${limitMs} ms` };
}

/** A command that starts when it is first asked: its start-up is on its clock, and a bad argument starts none. */
export function startingLate(start: () => Seat): Seat {
  let seat: Seat | null = null;
  return {
    thinksAlone: false,
    ask(prompt: Prompt, limitMs: number): Answer | Promise<Answer> {
      seat ??= start();
      return seat.ask(prompt, limitMs);
    },
    close: (farewell: Prompt | null): void | Promise<void> => seat?.close(farewell),
    stderrTail: (): string => seat?.stderrTail() ?? "",
    warnings: (): string[] => seat?.warnings() ?? [],
  };
}
