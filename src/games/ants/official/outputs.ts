import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { printableLines } from "../../../core/text.js";
import { blamingFile } from "../../../io/files.js";
import { writeWhole } from "../../../io/whole-file.js";
import { wantsReplay } from "./claim-files.js";
import type { Flags } from "./flags.js";

export type Sink = (text: string) => void;

/** Where one game's text goes. `claimFiles` has passed the paths. Streams and logs grow as the game goes on. */
export class Outputs {
  readonly stream: Sink | null;
  private readonly flags: Flags;
  private readonly gameId: number;
  private readonly descriptors: number[] = [];

  constructor(flags: Flags, gameId: number) {
    this.flags = flags;
    this.gameId = gameId;
    this.stream = flags.log_stream ? this.fileAndStdout("stream") : null;
  }

  replay(text: string): void {
    if (!wantsReplay(this.flags)) return;
    const path = this.pathOf("replay");
    if (path !== null) writeWhole(path, text);
    if (this.flags.log_stdout) process.stdout.write(text);
  }

  progress(text: string): void {
    if (this.flags.verbose) process.stdout.write(this.commented(text));
  }

  /** Takes whole lines. */
  botError(text: string): void {
    if (this.flags.log_stderr) process.stderr.write(this.commented(text).replace(/[^\t]+/g, printableLines));
  }

  /** Drops the text unless the file is wanted and there is a folder for it. */
  file(isWanted: boolean | undefined, suffix: string): Sink {
    const path = this.pathOf(suffix);
    if (!isWanted || path === null) return (): void => {};
    const descriptor = blamingFile(path, (): number => openSync(path, "w"));
    this.descriptors.push(descriptor);
    return (text: string): void => blamingFile(path, (): void => writeFileSync(descriptor, text));
  }

  close(): void {
    for (const descriptor of this.descriptors.splice(0)) closeSync(descriptor);
  }

  private pathOf(suffix: string): string | null {
    return this.flags.log_dir === undefined ? null : join(this.flags.log_dir, `${this.gameId}.${suffix}`);
  }

  private fileAndStdout(suffix: string): Sink {
    const write = this.file(true, suffix);
    return (text: string): void => {
      write(text);
      if (this.flags.log_stdout) process.stdout.write(text);
    };
  }

  /** A visualizer that reads standard output skips comments. */
  private commented(text: string): string {
    return this.flags.log_stdout ? text.replace(/[^\n]*\n/g, "# $&") : text;
  }
}
