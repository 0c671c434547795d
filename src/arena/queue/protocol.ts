import type { ParameterValues } from "../../core/parameters.js";
import type { Backend } from "../../core/tools.js";
import type { Job, Outcome, Reply } from "../pool/job.js";

export const QUEUE_NAME = "halyard";
export const QUEUE_VERSION = 1;

/** A module or bundled bot, whose packed file is stored once under its hash. */
export interface PackedBot {
  readonly kind: "packed";
  readonly name: string;
  readonly path: string;
  readonly hash: string;
  readonly parameters?: ParameterValues;
  readonly backend?: Backend;
}

/** A command line, which the worker must be able to run with the same files. */
export interface CommandBot {
  readonly kind: "command";
  readonly command: string;
  readonly fingerprint: string;
}

export type QueuedBot = PackedBot | CommandBot;

export interface QueuedJob extends Job<QueuedBot> {
  readonly version: number;
  /** The sender's release. Another release may referee differently. */
  readonly halyard: string;
}

export interface QueuedResult {
  readonly outcome: Outcome;
  readonly replayBase64?: string;
  readonly rowsBase64?: string;
}

export type QueuedReply = Reply<QueuedResult>;

export function packedBotKey(hash: string): string {
  return `${QUEUE_NAME}:bot:${hash}`;
}
