import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../../core/errors.js";
import { blamingFile } from "../../referee/files.js";

const MAX_LINE_CHARACTERS: number = 2 ** 20;
const GZIP_MAGIC = 0x1f8b;

export interface NumberList {
  /** From 1, blank lines included. */
  readonly line: number;
  readonly values: readonly number[];
}

/** The bracketed lists of a text file, gzipped or not, one a line. */
export async function* readLists(path: string): AsyncGenerator<NumberList, void> {
  let line = 0;
  let rest = "";
  try {
    for await (const chunk of withFinalBreak(await openText(path))) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      for (const text of lines) {
        line++;
        // `trim` takes off a BOM and a carriage return too.
        if (text.trim() !== "") yield { line, values: parseList(text.trim(), line) };
      }
      if (rest.length > MAX_LINE_CHARACTERS)
        throw new InputError(`line ${line + 1}: is over a megabyte long`);
    }
  } catch (error) {
    const isGzipFault = (error as NodeJS.ErrnoException).code?.startsWith("Z_");
    blamingFile(path, (): never => {
      throw isGzipFault ? new InputError("its gzip data is damaged or cut short") : error;
    });
  }
}

async function openText(path: string): Promise<Readable> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally((): Promise<void> => file.close());
  const bytes = createReadStream(path);
  // A failure reaches the reader through the last stream.
  const plain =
    buffer.readUInt16BE() === GZIP_MAGIC ? pipeline(bytes, createGunzip(), (): void => {}) : bytes;
  return plain.setEncoding("utf8");
}

async function* withFinalBreak(text: Readable): AsyncIterable<string> {
  yield* text;
  yield "\n";
}

/** As Python prints a list, or NumPy an array. */
function parseList(text: string, line: number): number[] {
  if (!text.startsWith("[") || !text.endsWith("]"))
    throw new InputError(`line ${line}: expected a list in square brackets, in UTF-8`);
  const items = text
    .slice(1, -1)
    .trim()
    .split(text.includes(",") ? "," : /\s+/);
  return items.map((item: string): number => {
    const value = Number(item);
    if (item.trim() !== "" && Number.isFinite(Math.fround(value))) return value;
    throw new InputError(`line ${line}: ${JSON.stringify(item.trim().slice(0, 40))} is not a finite number`);
  });
}
