import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { blamingFile, prepareOutput } from "../referee/files.js";

/** A file that gets its name only once it is complete, so an interruption leaves the old one or none. */
export class WholeFile {
  private readonly path: string;
  private readonly partPath: string;
  private descriptor: number | null;

  constructor(path: string) {
    prepareOutput(path);
    this.path = path;
    this.partPath = `${path}.${randomUUID().slice(0, 8)}.part`;
    this.descriptor = blamingFile(path, (): number => openSync(this.partPath, "wx"));
  }

  append(content: string | NodeJS.ArrayBufferView): void {
    blamingFile(this.path, (): void => writeFileSync(this.descriptor as number, content));
  }

  commit(): void {
    blamingFile(this.path, (): void => {
      fsyncSync(this.descriptor as number);
      this.close();
      renameSync(this.partPath, this.path);
    });
  }

  /** Does nothing after `commit`, so it belongs in a `finally`. */
  discard(): void {
    this.close();
    rmSync(this.partPath, { force: true });
  }

  private close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }
}

export function writeWhole(path: string, content: string | Uint8Array): void {
  const file = new WholeFile(path);
  try {
    file.append(content);
    file.commit();
  } finally {
    file.discard();
  }
}
