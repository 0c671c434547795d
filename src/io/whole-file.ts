import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { InputError } from "../core/errors.js";
import { blamingFile } from "./files.js";
import { makeFolder } from "./make-folder.js";

/** Where writing to a path really goes. */
export interface Destination {
  /** Absolute, with every symbolic link followed, even one that points at nothing yet. */
  readonly realPath: string;
  readonly existing: fs.Stats | undefined;
  /** For a name such as /dev/stdout, the open descriptor that it stands for. */
  readonly descriptor: number | null;
  /** A pipe, a device or an open descriptor, which is written to and never replaced. */
  readonly isStream: boolean;
}

const DESCRIPTOR_PATH: RegExp = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`);
const PERMISSION_BITS = 0o777;
const FULL_PIPE_PAUSE_MS = 2;

/** Makes the file's folder, and refuses a path that could not be written. */
export function prepareDestination(path: string): Destination {
  if (path === "") throw new InputError("the name of a file to write is empty");
  return blamingFile(path, (): Destination => {
    // Until its folders exist, there is no telling where a path such as `new/../x` leads.
    makeFolder(dirname(path));
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || path.endsWith("/")) throw new InputError("is a folder, not a file");
    const realPath = followLinks(path);
    const [, number] = DESCRIPTOR_PATH.exec(realPath) ?? [];
    const descriptor = number === undefined ? null : Number(number);
    const isStream = descriptor !== null || existing?.isFile() === false;
    if (descriptor !== null) fs.fstatSync(descriptor);
    else if (existing !== undefined) fs.accessSync(path, fs.constants.W_OK);
    if (!isStream) fs.accessSync(dirname(realPath), fs.constants.W_OK);
    return { realPath, existing, descriptor, isStream };
  });
}

function followLinks(path: string): string {
  const folder = fs.realpathSync.native(dirname(path));
  const here = join(folder, basename(path));
  if (DESCRIPTOR_PATH.test(here) || !fs.lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink())
    return here;
  const target = fs.readlinkSync(here);
  // Not `join`, which would cancel a `..` against a folder that is itself a link.
  return followLinks(isAbsolute(target) ? target : folder + sep + target);
}

/**
 * A file that gets its name only once it is complete, so a full disk or a kill leaves the old one or none.
 * (`write-file-atomic` cannot stream, and takes a short write for a whole one.)
 * It replaces whatever is there: a path that a user chose must first pass `Outputs.claim`.
 */
export class WholeFile {
  private readonly path: string;
  private readonly destination: Destination;
  private readonly partPath: string | null;
  private descriptor: number | null;

  /** By default a file keeps the permissions of the one that it replaces. */
  constructor(path: string, mode?: number) {
    this.path = path;
    this.destination = prepareDestination(path);
    const { realPath, existing, descriptor, isStream } = this.destination;
    const partPath = isStream ? null : join(dirname(realPath), `.halyard-${randomUUID().slice(0, 8)}.part`);
    this.partPath = partPath;
    this.descriptor = blamingFile(path, (): number => {
      if (partPath === null) return descriptor ?? fs.openSync(path, "w");
      const part = fs.openSync(partPath, "wx", mode);
      if (existing && mode === undefined) fs.fchmodSync(part, existing.mode & PERMISSION_BITS);
      return part;
    });
  }

  append(content: string | NodeJS.ArrayBufferView): void {
    const bytes =
      typeof content === "string"
        ? Buffer.from(content)
        : new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
    blamingFile(this.path, (): void => writeAll(this.descriptor as number, bytes));
  }

  commit(): void {
    blamingFile(this.path, (): void => {
      if (this.partPath !== null) fs.fsyncSync(this.descriptor as number);
      this.close();
      if (this.partPath !== null) fs.renameSync(this.partPath, this.destination.realPath);
    });
  }

  /** Does nothing after `commit`, so it belongs in a `finally`. */
  discard(): void {
    this.close();
    if (this.partPath !== null) fs.rmSync(this.partPath, { force: true });
  }

  private close(): void {
    if (this.descriptor !== null && this.destination.descriptor === null) fs.closeSync(this.descriptor);
    this.descriptor = null;
  }
}

export function writeWhole(path: string, content: string | Uint8Array, mode?: number): void {
  const file = new WholeFile(path, mode);
  try {
    file.append(content);
    file.commit();
  } finally {
    file.discard();
  }
}

/** A disk that fills takes part of a write, and reports nothing until the next. */
function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      // Node makes a piped stdout non-blocking.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_PAUSE_MS);
    }
  }
}

/** A path that has passed the rule for outputs. */
export interface Output {
  readonly path: string;
  /** A pipe or a device, which has no place beside it for other files. */
  readonly isStream: boolean;
  /** Whole or not at all. */
  write(content: string | Uint8Array, mode?: number): void;
}
