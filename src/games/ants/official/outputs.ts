import { closeSync, openSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { printableLines } from "../../../core/text.js";
import { blamingFile, prepareOutput } from "../../../referee/files.js";
import { refuseToOverwrite } from "../../../viewer/write-page.js";
import type { Flags } from "./flags.js";

export type Sink = (text: string) => void;

/** Where one game's text goes. Files are opened at once, so that a bad folder costs no game. */
export class Outputs {
  readonly pagePath: string | null = null;
  readonly replay: Sink;
  readonly stream: Sink | null;
  private readonly flags: Flags;
  private readonly gameId: number;
  private readonly descriptors: number[] = [];

  constructor(flags: Flags, gameId: number) {
    this.flags = flags;
    this.gameId = gameId;
    const wantsReplay = flags.log_replay ?? !flags.log_stream;
    const replayPath = wantsReplay ? this.pathOf("replay") : null;
    if (flags.html !== undefined && replayPath !== null) {
      this.pagePath = resolve(dirname(replayPath), flags.html);
      refuseToOverwrite(this.pagePath, replayPath);
    }
    this.replay = this.fileAndStdout(wantsReplay, "replay");
    this.stream = flags.log_stream ? this.fileAndStdout(true, "stream") : null;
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
    prepareOutput(path);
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

  private fileAndStdout(isWanted: boolean, suffix: string): Sink {
    const write = this.file(isWanted, suffix);
    return (text: string): void => {
      write(text);
      if (isWanted && this.flags.log_stdout) process.stdout.write(text);
    };
  }

  /** A visualizer that reads standard output skips comments. */
  private commented(text: string): string {
    return this.flags.log_stdout ? text.replace(/[^\n]*\n/g, "# $&") : text;
  }
}
