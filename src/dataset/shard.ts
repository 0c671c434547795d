import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError } from "../core/errors.js";
import { blamingFile } from "../io/files.js";
import { WholeFile } from "../io/whole-file.js";
import { parseSignature, type Signature } from "../network/signature.js";
import { checkFormat } from "../network/stored-values.js";
import { PackedRows, type Rows, wordsPerRow } from "./rows.js";

const VERSION = 1;
const MAX_HEADER_BYTES = 8192;
/** The row count comes last, so that a game can be written before its length is known. */
const FOOTER_BYTES = 8;

/** One game's file: a line of JSON, the rows, and their count. */
export interface Shard {
  readonly path: string;
  readonly game: string;
  readonly signature: Signature;
  readonly rows: number;
  readonly headerBytes: number;
}

/** Writes a game piece by piece. Readers see nothing of it before `commit`. */
export class ShardWriter {
  private readonly file: WholeFile;
  private readonly signature: Signature;
  private rows: number = 0;

  constructor(path: string, game: string, signature: Signature) {
    const header = `${JSON.stringify({ format: "halyard-shard", version: VERSION, game, ...signature })}\n`;
    if (Buffer.byteLength(header) > MAX_HEADER_BYTES)
      throw new InputError(`${path}: the game's id is too long`);
    this.signature = signature;
    this.file = new WholeFile(path);
    this.file.append(header);
  }

  append(rows: Rows): void {
    this.file.append(PackedRows.from(this.signature, rows).words);
    this.rows += rows.actions.length;
  }

  /** Returns the number of rows. */
  commit(): number {
    this.file.append(BigUint64Array.of(BigInt(this.rows)));
    this.file.commit();
    return this.rows;
  }

  discard(): void {
    this.file.discard();
  }
}

export function openShard(path: string): Shard {
  return withFile(path, (descriptor: number): Shard => {
    const start = Buffer.alloc(MAX_HEADER_BYTES);
    readSync(descriptor, start, 0, start.length, 0);
    const headerBytes = start.indexOf("\n") + 1;
    if (!start.toString("latin1", 0, headerBytes).startsWith("{"))
      throw new InputError("not a Halyard shard");
    const header = JSON.parse(start.toString("utf8", 0, headerBytes));
    checkFormat(header, "shard", VERSION);
    if (typeof header.game !== "string") throw new InputError("game: expected an id");
    const signature = parseSignature(header);

    const footer = Buffer.alloc(FOOTER_BYTES);
    const rowsEnd = fstatSync(descriptor).size - FOOTER_BYTES;
    readSync(descriptor, footer, 0, FOOTER_BYTES, rowsEnd);
    const rows = Number(footer.readBigUInt64LE());
    if (headerBytes + rows * wordsPerRow(signature) * 4 !== rowsEnd)
      throw new InputError("is damaged or cut short");
    return { path, game: header.game, signature, rows, headerBytes };
  });
}

/** Consecutive rows of a shard. */
export interface Block {
  readonly shard: Shard;
  readonly first: number;
  readonly count: number;
}

export function* blocksOf(shard: Shard, maxRows: number): Iterable<Block> {
  for (let first = 0; first < shard.rows; first += maxRows)
    yield { shard, first, count: Math.min(maxRows, shard.rows - first) };
}

export function readBlock({ shard, first, count }: Block, target: PackedRows, targetRow: number): void {
  const rowBytes = wordsPerRow(shard.signature) * 4;
  withFile(shard.path, (descriptor: number): void => {
    const position = shard.headerBytes + first * rowBytes;
    const bytesRead = readSync(descriptor, target.words, targetRow * rowBytes, count * rowBytes, position);
    if (bytesRead < count * rowBytes) throw new InputError("was cut short while in use");
    target.check(targetRow, count, first);
  });
}

function withFile<T>(path: string, work: (descriptor: number) => T): T {
  return blamingFile(path, (): T => {
    const descriptor = openSync(path, "r");
    try {
      return work(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}
