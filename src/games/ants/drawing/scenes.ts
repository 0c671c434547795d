import type { Recording } from "../replay/recording.js";

/** The official lists of pieces are already compact, so the page unfolds them itself. */
export interface Scenes
  extends Pick<Recording["replaydata"], "hills" | "ants" | "food" | "viewradius2" | "attackradius2"> {
  /** Row-major, with `%` for water. */
  readonly terrain: string;
  readonly turnCount: number;
}

/** Squares are the first subjects, and the ants follow in the replay's order. */
export function subjectOfAnt({ terrain }: Scenes, index: number): number {
  return terrain.length + index;
}
