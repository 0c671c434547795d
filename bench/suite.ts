import type { OpenedReplay } from "../src/replay/replay-file.js";

/** One job, done in several ways that are timed in turn and compared. */
export interface BenchCase {
  /** The same at every size: "navigation". `--filter` matches it. */
  readonly name: string;
  /** "1000 ships", "200x200", or a recorded game's name. */
  readonly scene: string;
  /** Set for scenes of equal density made from `sizes`; these are charted, and their growth is reported. */
  readonly size?: number;
  /** Keeps the case out of a chart that has others to show. */
  readonly isDetail?: boolean;
  /** How many jobs one call does, such as the turns of a whole game. Times are per job. 1 by default. */
  readonly jobs?: number;
  /** By label: `wasm`, `ts`, or a peer library. Made only if the case is going to run. */
  variants(): Readonly<Record<string, () => unknown>>;
}

export interface RecordedGame extends OpenedReplay {
  readonly name: string;
}

export interface SuiteInput {
  /** Fleet sizes: 100, 300, 1,000 and 10,000 by default. */
  readonly sizes: readonly number[];
  /** The user's replays of this game, or else one game between its bundled bots. */
  readonly recordings: readonly RecordedGame[];
}

/** Every file in `bench/<game>/` that exports a `suite` is run. */
export type Suite = (input: SuiteInput) => Iterable<BenchCase> | AsyncIterable<BenchCase>;

/** `bench/<game>/line-up.ts` exports one: bundled bots that play the default recording. The first is timed. */
export type LineUp = readonly string[];

/** What an engine would send one bot, from the set-up on. A file that exports `pipeScene` is timed through a pipe. */
export interface PipeScene {
  readonly name: string;
  readonly messages: readonly string[];
}
