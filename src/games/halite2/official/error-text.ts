import type { Answer, Failure } from "../../../core/match.js";
import { type Offence, replyLine } from "../protocol/judge-reply.js";
import { type Halite2Match, timeLimitOn } from "../rules/match.js";

/** The official program's report of a bot that was ejected on this turn, or null if it was not. */
export function errorText(match: Halite2Match, seat: number, turn: number, answer: Answer): string | null {
  const { ejection } = match.entrants[seat];
  if (ejection?.turn !== turn) return null;
  const { cause } = ejection;
  const input = replyLine(answer.lines);
  const heading = `ERROR: Bot #${seat}: ${explain(match, cause, turn, input)}`;
  if (input === "") return `${heading}\nNo input received from bot.`;
  const offset = "offset" in cause ? cause.offset : 0;
  const pointer = offset < 0 ? "^" : `\n${" ".repeat(offset)}^`;
  return `${heading} (at character ${offset + 1}.)\nInput received from bot:\n${input}${pointer}`;
}

function explain(match: Halite2Match, cause: Failure | Offence, turn: number, input: string): string {
  switch (cause.kind) {
    case "timeout":
      return `Timeout reading commands for bot; select() result: 0 (max time: ${timeLimitOn(turn)} milliseconds).`;
    // The official program cannot tell, and waits out the limit.
    case "crash":
      return `The bot ${cause.reason}.`;
    case "character":
      return `Received invalid character '${input}${cause.culprit}'.`;
    case "thrust":
      return `Invalid thrust ${cause.culprit} for ship ${cause.shipId} (maximum is ${match.world.constants.MAX_ACCELERATION}).`;
    case "repeat":
      return `Tried to queue too many commands for ship ${cause.shipId}`;
    case "command":
    case "quit":
      return `Unknown command ${cause.culprit} for ship ${cause.shipId}`;
  }
}
