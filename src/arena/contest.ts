import type { Game } from "../core/game.js";
import type { OutputKind } from "../outputs/outputs.js";
import type { Contender } from "./contender.js";
import type { Conditions } from "./pool/job.js";

/** What the arena needs of a `<game>` argument, whether Halyard has its rules or an outside referee does. */
export interface Contest {
  /** Null for an outside referee. */
  readonly game: Game | null;
  readonly title: string;
  readonly conditions: Conditions;
  /** For a ladder that is not told. */
  readonly usualSeats: number;
  readonly replays: { readonly ending: string; readonly kind: OutputKind };
  /** Refuses games that cannot be played, before anything is started or written. */
  checkSeats(seats: number): void;
  resolveBots(names: readonly string[]): Promise<Contender[]>;
}
