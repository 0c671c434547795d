import type { Reply } from "../../core/errors.js";
import type { ParameterValues } from "../../core/parameters.js";
import type { Backend } from "../../core/tools.js";
import type { Job, Played } from "../pool/job.js";

export const QUEUE_NAME = "halyard";
export const QUEUE_VERSION = 2;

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
  /** Those of its `CommandSource`. */
  readonly name?: string;
  readonly searched?: string;
  readonly fingerprint: string;
}

export type QueuedBot = PackedBot | CommandBot;

export interface QueuedJob extends Job<QueuedBot> {
  readonly version: number;
  /** The sender's release. Another release may referee differently. */
  readonly halyard: string;
  /**
   * Whose `runKey` takes the reply. Without one, as in version 1, the reply is the job's return value, which
   * BullMQ copies into its event stream and keeps there.
   */
  readonly run?: string;
  /** Of an outside referee's files, which the worker must have as it must a command's. */
  readonly refereeFingerprint?: string;
}

export interface QueuedResult extends Omit<Played, "replay" | "rows"> {
  readonly replayBase64?: string;
  readonly rowsBase64?: string;
}

export type QueuedReply = Reply<QueuedResult>;

export function packedBotKey(hash: string): string {
  return `${QUEUE_NAME}:bot:${hash}`;
}

/** A hash of replies by job, which exists only while its run keeps renewing it. */
export function runKey(run: string): string {
  return `${QUEUE_NAME}:run:${run}`;
}

export function toQueued({ replay, rows, ...rest }: Played): QueuedResult {
  const encode = (bytes?: Uint8Array): string | undefined => bytes && Buffer.from(bytes).toString("base64");
  return { ...rest, replayBase64: encode(replay), rowsBase64: encode(rows) };
}

export function fromQueued({ replayBase64, rowsBase64, ...rest }: QueuedResult): Played {
  const decode = (text?: string): Uint8Array | undefined =>
    text === undefined ? undefined : Buffer.from(text, "base64");
  return { ...rest, replay: decode(replayBase64), rows: decode(rowsBase64) };
}
