import { fstatSync, writeFileSync } from "node:fs";
import { printable, printableLines } from "../core/text.js";
import { describeFileError } from "./files.js";

type Write = (text: string | Uint8Array, flushed?: () => void) => unknown;

// Bound now, so that reports get past the output guard.
const writeOut: Write = process.stdout.write.bind(process.stdout);
const writeError: Write = process.stderr.write.bind(process.stderr);

/** A reader such as `head` may leave early, having all that it wants. */
const READER_LEFT: readonly unknown[] = ["EPIPE", "ECONNRESET"];

/** A report that could not be written turns status 0 into 2. Nothing that befalls stderr ends a run. */
export function watchStandardStreams(): void {
  let isLost = false;
  process.stderr.on("error", (): void => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException): void => {
    if (isLost || READER_LEFT.includes(error.code)) return;
    isLost = true;
    printError(`halyard: standard output: ${describeFileError(error)}`);
  });
  process.on("exit", (status: number): void => {
    if (isLost && status === 0) process.exitCode = 2;
  });
  // Node's own writer drops, without an error, the part that a filling disk does not take.
  if (fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeToFile;
}

function writeToFile(chunk: Uint8Array, _encoding: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

/** Control characters other than line breaks are escaped. */
export function print(text: string): void {
  writeOut(`${printableLines(text)}\n`);
}

export function printError(text: string): void {
  writeError(`${printableLines(text)}\n`);
}

export function printRawError(text: string): void {
  writeError(printableLines(text));
}

/** Resolves once the bytes may be overwritten. */
export function printBytes(bytes: Uint8Array): Promise<void> {
  return new Promise((flushed: () => void): unknown => writeOut(bytes, flushed));
}

export function printJson(report: object): void {
  writeOut(`${printable(JSON.stringify(report))}\n`);
}

/** Columns that hold only numbers are set to the right. */
export function printTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const lines = [header, ...rows].map((row: readonly (string | number)[]): string[] =>
    row.map((cell: string | number): string => printable(String(cell))),
  );
  header.forEach((_title: string, column: number): void => {
    const cells = lines.map((line: string[]): string => line[column]);
    const width = Math.max(...cells.map((cell: string): number => cell.length));
    const isNumeric = cells.slice(1).every((cell: string): boolean => /^[-+\d.,]*[%x]?$/.test(cell));
    for (const line of lines)
      line[column] = isNumeric ? line[column].padStart(width) : line[column].padEnd(width);
  });
  print(lines.map((line: string[]): string => line.join("  ").trimEnd()).join("\n"));
}

export async function flushOutput(): Promise<void> {
  for (const write of [writeOut, writeError]) {
    await new Promise((flushed: (value?: unknown) => void): unknown => write("", flushed));
  }
  // A stream reports a failed write only afterwards.
  await new Promise(setImmediate);
}
