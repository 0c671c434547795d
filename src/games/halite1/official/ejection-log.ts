import type { Answer } from "../../../core/match.js";
import { withoutCarriageReturn } from "../protocol/reply.js";

const RULE: string = "-".repeat(77);

/** The official log of an ejected bot. `answers` runs from the set-up to the answer that ejected it. */
export function ejectionLog(answers: readonly Answer[], lastWords: string): string {
  const { lines, failure } = answers[answers.length - 1];
  const response = failure === null ? withoutCarriageReturn(lines[0]) : lines.join("\n");
  const verdict = response === "" ? "No response received." : `Response received (if any):\n${response}`;
  const log = `${answers.map(entry).join("")}\nERRORED!\n${verdict}`;
  // After a failure, the unread output begins with the unfinished response.
  const rest = failure === null ? lastWords : lastWords.slice(response.length);
  if (rest === "") return log;
  return `${log}\n --- Bot was killed. Below is the rest of its output (if any): ---\n${rest}\n --- End bot output ---`;
}

function entry({ lines, milliseconds, failure }: Answer, turn: number): string {
  const heading = turn === 0 ? " --- Init ---\n" : `\n${RULE}\n --- Frame #${turn} ---\n`;
  if (failure !== null) return heading;
  return `${heading}${withoutCarriageReturn(lines[0])}\n --- Bot used ${Math.floor(milliseconds)} milliseconds ---`;
}
