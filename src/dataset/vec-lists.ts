import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../core/errors.js";
import { blamingFile } from "../io/files.js";

const MAX_LINE_CHARACTERS: number = 2 ** 20;
const GZIP_MAGIC = 0x1f8b;
/** A carriage return at the very end may be half of a CRLF, so it waits for the next piece. */
const LINE_BREAK: RegExp = /\r?\n|\r(?!$)/;
const EMPTY_ROW: RegExp = /^[\s,;]*$/;
const DECIMAL: RegExp = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** NumPy 2 prints the items of a list like this. */
const NUMPY_SCALAR: RegExp = /np\.\w{1,9}\(([^()]*)\)/g;

export interface NumberList {
  /** From 1, blank lines included. */
  readonly line: number;
  readonly values: readonly number[];
}

/** The lists of a text file, gzipped or not. Each is a line, or runs to its closing bracket as NumPy prints it. */
export async function* readLists(path: string): AsyncGenerator<NumberList, void> {
  let linesRead = 0;
  let line = 1;
  let list = "";
  let rest = "";
  try {
    for await (const chunk of withFinalBreak(await openText(path))) {
      if (chunk.includes("\0")) throw new InputError("is not text in UTF-8; save it as that");
      const lines = (rest + chunk).split(LINE_BREAK);
      rest = lines.pop() ?? "";
      for (const text of lines) {
        linesRead++;
        // `trim` takes off a BOM too.
        list = list === "" ? text.trim() : `${list} ${text}`;
        if (list.startsWith("[") && !text.includes("]")) continue;
        if (!EMPTY_ROW.test(list)) yield { line, values: parseList(list.trim(), line) };
        list = "";
        line = linesRead + 1;
      }
      if (list.length + rest.length > MAX_LINE_CHARACTERS)
        throw new InputError(`line ${line}: is over a megabyte long`);
    }
    if (list !== "") throw unclosed(line);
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

/** A glance, to tell a file of rows from another that has such a name. */
export function startsWithList(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const start = Buffer.alloc(1024);
  const descriptor = openSync(path, "r");
  readSync(descriptor, start);
  closeSync(descriptor);
  return /^[\s[("]*(np\.|[-+\d.e]+"?[\s,;]+"?[-+\d.])/im.test(start.toString());
}

/** As Python prints a list or a tuple, NumPy an array, or a spreadsheet a row. */
function parseList(text: string, line: number): number[] {
  const plain = text.replaceAll('"', "").replace(NUMPY_SCALAR, "$1");
  const [, bracketed] = /^[[(](.*)[\])],?$/s.exec(plain) ?? [];
  const items = (bracketed ?? plain).trim().replace(/[,;]$/, "");
  if (items.includes("[")) throw unclosed(line);
  if (/[;\t]/.test(items) && /\d,\d/.test(items))
    throw new InputError(`line ${line}: has a decimal comma; save the numbers with decimal points`);
  return items.split(/[,;]/.exec(items)?.[0] ?? /\s+/).map((item: string): number => {
    const value = Number(item);
    if (DECIMAL.test(item.trim()) && Number.isFinite(Math.fround(value))) return value;
    throw new InputError(`line ${line}: ${JSON.stringify(item.trim().slice(0, 40))} is not a finite number`);
  });
}

function unclosed(line: number): InputError {
  return new InputError(`line ${line}: expected a list in one pair of brackets`);
}
