import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import type { Answer, Match } from "../../src/core/match.js";
import { referencePath } from "../support/reference.js";

export function referenceBytes(...parts: string[]) {
  const path = referencePath("halite1", ...parts);
  return path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
}

export const referenceJson = (...parts: string[]) => JSON.parse(referenceBytes(...parts).toString());

export const says = (line: string): Answer => ({ lines: [line], milliseconds: 1, failure: null });

export const timedOut: Answer = { lines: [], milliseconds: 1, failure: { kind: "timeout", reason: "late" } };

/** Plays to the end, asking `answer` for each seat that is still in. */
export function playOut(match: Match, seatCount: number, answer: (seat: number, turn: number) => Answer) {
  while (!match.isOver) {
    const seats = [...Array(seatCount).keys()];
    match.step(seats.map((seat) => (match.isPlaying(seat) ? answer(seat, match.turn) : null)));
  }
  return match;
}

export const replayOf = async (match: Match) =>
  JSON.parse(Buffer.from(await match.encodeReplay()).toString());

const side = fc.integer({ min: 1, max: 9 });
const strength = fc.oneof(fc.constantFrom(0, 30, 255), fc.nat(255));

/** Small boards of any shape, crowded with three players, on which each square also has a move. */
export const scenes = fc.tuple(fc.integer({ min: 1, max: 19 }), side).chain(([width, height]) =>
  fc
    .array(fc.record({ owner: fc.nat(3), strength, production: fc.nat(15), move: fc.nat(5) }), {
      minLength: width * height,
      maxLength: width * height,
    })
    .map((cells) => ({
      width,
      height,
      squares: cells.map((cell, index) => ({ ...cell, x: index % width, y: Math.floor(index / width) })),
    })),
);
