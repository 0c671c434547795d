import type { Random } from "../core/random.js";

const BAD_WORDS: readonly string[] = [
  "-1",
  "0",
  "99",
  "999999",
  "4294967296",
  "1e999",
  "0.5",
  "NaN",
  "x",
  "__proto__",
  "",
];
const BAD_LINES: readonly string[] = [
  "?",
  "null",
  "{",
  "[]",
  "é 船",
  "0 0 0 0 0 0 0 0 0",
  "9".repeat(400),
  "constructor",
];
const WORD: RegExp = /-?[\w.]+/g;

/** A reply as a buggy bot would spoil it. `others` are replies of other seats or turns, which name units that are not its own. */
export function spoil(
  reply: readonly string[],
  others: readonly (readonly string[])[],
  random: Random,
): string[] {
  const last = reply.length - 1;
  // The last line of several only ends the reply.
  const at = random.integer(Math.max(1, last));
  const line = reply[at];
  const words = [...line.matchAll(WORD)];
  const kind = random.integer(8);
  if (kind === 0) return [...random.pick(others)];
  if (kind === 1) return last === 0 ? [`${line} ${line}`] : reply.toSpliced(at, 0, line);
  if (kind === 2) return reply.slice(last);
  if (kind === 3 || words.length === 0) return reply.with(at, random.pick(BAD_LINES));
  const { index, 0: word } = random.pick(words);
  if (kind === 4) return reply.with(at, line.slice(0, index));
  return reply.with(at, line.slice(0, index) + random.pick(BAD_WORDS) + line.slice(index + word.length));
}
