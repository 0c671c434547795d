import type { Latency } from "../../core/latency.js";
import type { Standing } from "../../core/match.js";
import type { Backend } from "../../core/tools.js";
import type { GameOptions } from "../options.js";
import type { FileOptions } from "./files.js";

export interface PlayOptions extends GameOptions, FileOptions {
  /** One for each seat, as on the command line. */
  readonly bots: readonly string[];
  /** Called once each turn has been played; 0 is the set-up. */
  readonly onTurn?: (turn: number) => void;
}

export interface PlayerReport extends Standing {
  readonly latency: Latency;
  readonly peakUnits: number;
  /** Only for an ejected bot. */
  readonly stderrTail: string | null;
  readonly warnings: readonly string[];
  readonly log: string | null;
}

/** The JSON of `play`. */
export interface PlayReport {
  readonly game: string;
  readonly seed: number;
  readonly backend: Backend;
  readonly turns: number;
  readonly units: string;
  readonly replay: string | null;
  readonly page: string | null;
  readonly players: readonly PlayerReport[];
}
