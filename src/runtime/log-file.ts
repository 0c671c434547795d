import { closeSync, fstatSync, openSync, realpathSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { makeFolder } from "../io/make-folder.js";

export const MAX_LOG_BYTES: number = 64 * 2 ** 20;
export const LOG_NAME: RegExp = /\.log$/i;
/** Begins a log of any other name, so that the next run knows that it may replace the file. */
export const LOG_HEADING = "[halyard log]\n";

/** A log that appears on disk with its first line. Writes are synchronous, because engines end bots with SIGKILL. */
export class LogFile {
  readonly path: string;
  private descriptor: number | null = null;
  private size: number = 0;

  constructor(path: string) {
    this.path = path;
  }

  get wasWritten(): boolean {
    return this.size > 0;
  }

  readonly write = (text: string): void => {
    if (this.size >= MAX_LOG_BYTES) return;
    try {
      this.descriptor ??= this.open();
      this.size += writeSync(this.descriptor, text);
      if (this.size >= MAX_LOG_BYTES) writeSync(this.descriptor, "\n[the log is full]\n");
    } catch {
      // A read-only folder or a full disk must not cost the game.
    }
  };

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private open(): number {
    makeFolder(dirname(this.path));
    // Behind /dev/stderr there may be a file that others write to.
    if (this.wasWritten || /^\/dev\/(std|fd\/)/.test(this.path)) return openSync(this.path, "a");
    const descriptor = openSync(this.path, "w");
    if (fstatSync(descriptor).isFile() && !LOG_NAME.test(realpathSync(this.path)))
      writeSync(descriptor, LOG_HEADING);
    return descriptor;
  }
}
