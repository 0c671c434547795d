import type { Answer, Standing } from "../../../core/match.js";
import { printable } from "../../../core/text.js";
import type { Halite1Match } from "../rules/match.js";

/** The lines of normal output that follow the step of `turn`, up to the heading of the next turn. */
export function progressLines(
  match: Halite1Match,
  turn: number,
  answers: readonly (Answer | null)[],
): string[] {
  const lines = answers.flatMap((answer: Answer | null, seat: number): string[] => {
    const { id, ejected } = match.players[seat];
    if (answer === null) return [];
    if (answer.failure !== null) return [`Bot #${id} timeout or error (Unix) 0`];
    if (ejected !== null) return ["Bot sent an invalid character - ejecting from game."];
    if (turn > 0) return [];
    return [`Init Message received from player ${id}, ${printable(match.officialName(seat))}.`];
  });
  return match.isOver ? lines : [...lines, `Turn ${turn + 1}`];
}

export interface Outcome {
  readonly match: Halite1Match;
  readonly seed: number;
  readonly replayPath: string | null;
  /** By the id of each ejected player, in rising order. */
  readonly logPaths: ReadonlyMap<number, string>;
}

export function normalResults({ match, seed, replayPath }: Outcome): string {
  const file = replayPath === null ? "" : `Map seed was ${seed}\nOpening a file at ${replayPath}\n`;
  const sentence = ({ id, rank }: Standing, seat: number): string =>
    `Player #${id}, ${printable(match.officialName(seat))}, came in rank #${rank} ` +
    `and was last alive on frame #${match.lastFrameAlive(seat)}!\n`;
  return file + match.standings().map(sentence).join("");
}

/** It has no final line feed. */
export function quietResults({ match, seed, replayPath, logPaths }: Outcome): string {
  const row = ({ id, rank }: Standing, seat: number): string => `${id} ${rank} ${match.lastFrameAlive(seat)}`;
  return [
    ...(replayPath === null ? [] : [`${replayPath} ${seed}`]),
    ...match.standings().map(row),
    `${[...logPaths.keys()].join(" ")} `,
    `${[...logPaths.values()].join(" ")} `,
  ].join("\n");
}
