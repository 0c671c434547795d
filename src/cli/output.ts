import { format } from "node:util";
import { printable, printableLines } from "../core/text.js";
import { divertOutput } from "../runtime/output-guard.js";

type Write = (text: string, flushed?: () => void) => unknown;

// Bound now, so that reports get past the output guard.
const writeOut: Write = process.stdout.write.bind(process.stdout);
const writeError: Write = process.stderr.write.bind(process.stderr);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (): void => {});

/** Control characters other than line breaks are escaped. */
export function print(text: string): void {
  writeOut(`${printableLines(text)}\n`);
}

export function printError(text: string): void {
  writeError(`${printableLines(text)}\n`);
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

/** For commands that run bots in process: what a bot prints or throws from a timer must not spoil the report. */
export function guardAgainstStrayOutput(): void {
  divertOutput((text: string): unknown => writeError(printableLines(text)));
  process.on("uncaughtException", (error: unknown): void => printError(format(error)));
}

export async function flushOutput(): Promise<void> {
  for (const write of [writeOut, writeError]) {
    await new Promise((flushed: (value?: unknown) => void): unknown => write("", flushed));
  }
}
