// Reads a game's result from what its referee printed: psyleague's JSON, or cg-brutaltester's scores.
import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { checkShape, finiteNumber } from "../../io/check-shape.js";
import { parseJson } from "../results/format.js";

export interface Finish {
  /** From 1. Ties share a rank. */
  readonly rank: number;
  /** Null if the referee gave ranks. */
  readonly score: number | null;
  /** Why the referee holds that the bot failed. */
  readonly error: string | null;
}

const NUMBER: RegExp = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a referee's log may be in colour
const COLOUR: RegExp = /\x1b\[[\d;]*m/g;
const RANKS_KEY: RegExp = /"ranks"\s*:/;

/** Throws an `InputError` whose message completes "the referee ...". */
export function readVerdict(output: string, seats: number): Finish[] {
  const lines = output.replace(COLOUR, "").split(/\r\n?|\n/);
  return RANKS_KEY.test(output) ? fromRanks(lastResultIn(lines), seats) : fromScores(lines, seats);
}

/** The lowest rank is best. */
function fromRanks(result: unknown, seats: number): Finish[] {
  if (result === undefined) throw new InputError('printed "ranks", but not in a whole JSON object');
  if (Array.isArray(result) && result.length !== 1)
    throw new InputError(`printed the results of ${result.length} games, where one was asked for`);
  const each = `expected one for each of ${seats} players`;
  const schema = v.object({
    ranks: v.pipe(v.array(finiteNumber), v.length(seats, each)),
    errors: v.nullish(v.pipe(v.array(v.union([v.boolean(), finiteNumber])), v.length(seats, each))),
  });
  try {
    const { ranks, errors } = checkShape(schema, [result].flat()[0]);
    return ranks.map(
      (own: number, seat: number): Finish => ({
        rank: 1 + ranks.filter((other: number): boolean => other < own).length,
        score: null,
        error: errors?.[seat] ? "the referee reported an error" : null,
      }),
    );
  } catch (error) {
    throw new InputError(`printed a faulty result (${(error as Error).message})`);
  }
}

/** The last JSON with `ranks`: the whole output, the end of one line, or a block that starts at a line's start. */
function lastResultIn(lines: readonly string[]): unknown {
  const texts: string[] = [];
  let start = -1;
  for (const [index, line] of lines.entries()) {
    const opening = line.search(/(\[\s?)?\{\s?"/);
    if (opening >= 0) texts.push(line.slice(opening));
    if (/^[{[]/.test(line)) start = index;
    // Within a block, the next line is indented or begins with a key or a closing bracket.
    if (start >= 0 && /[}\]]$/.test(line.trimEnd()) && !/^[\s"}\]]/.test(lines[index + 1] ?? "")) {
      texts.push(lines.slice(start, index + 1).join("\n"));
      start = -1;
    }
  }
  const hasRanks = (value: unknown): boolean => Object.hasOwn(Object([value].flat()[0]), "ranks");
  return [lines.join("\n"), ...texts.reverse()]
    .filter((text: string): boolean => RANKS_KEY.test(text))
    .map(parseJson)
    .find(hasRanks);
}

/** The highest score is best, and one below zero is also an error. */
function fromScores(lines: readonly string[], seats: number): Finish[] {
  const runs = runsOfNumbers(lines);
  // Messages may stand between the scores, if nothing else is a number.
  const scattered = runs.flat(2);
  const scores =
    runs.map((run) => firstScores(run, seats)).find(Boolean) ??
    (scattered.length === seats ? scattered : null);
  if (scores === null) throw new InputError(`printed neither ${seats} scores nor JSON with "ranks"`);
  return scores.map(
    (score: number): Finish => ({
      rank: 1 + scores.filter((other: number): boolean => other > score).length,
      score,
      error: score < 0 ? `the referee gave it a negative score (${score})` : null,
    }),
  );
}

/** Lines that hold only numbers, in runs that other text separates. */
function runsOfNumbers(lines: readonly string[]): number[][][] {
  const runs: number[][][] = [[]];
  for (const line of lines.map((text: string): string => text.trim()).filter(Boolean)) {
    const words = line.split(/\s+/);
    const run = runs[runs.length - 1];
    if (words.every((word) => NUMBER.test(word) && Number.isFinite(Number(word))))
      run.push(words.map(Number));
    else if (run.length > 0) runs.push([]);
  }
  return runs;
}

/** All on one line, or one to a line. Lines after the scores are the game's own data. */
function firstScores(run: readonly number[][], seats: number): number[] | null {
  if (run[0]?.length === seats) return run[0];
  const lines = run.slice(0, seats);
  return lines.length === seats && lines.every(({ length }) => length === 1) ? lines.flat() : null;
}
