import { existsSync } from "node:fs";
import * as v from "valibot";
import { checkShape, finiteNumber } from "../../io/check-shape.js";
import { blamingFile, readText } from "../../io/files.js";
import { writeWhole } from "../../io/whole-file.js";
import { checkFormat } from "../../network/stored-values.js";

const VERSION = 1;
const MAX_RECORD_BYTES = 4096;

const schema: v.GenericSchema<{ rows: number }> = v.object({ rows: finiteNumber });

/** Marks a step of a round as done, so that a resumed loop needs neither its games nor its rows. */
export function writeStepRecord(path: string, rows: number): void {
  writeWhole(path, `${JSON.stringify({ format: "halyard-step", version: VERSION, rows })}\n`);
}

/** The number of rows that the step learned from, or null if it is not done. */
export function readStepRecord(path: string): number | null {
  if (!existsSync(path)) return null;
  const text = readText(path, MAX_RECORD_BYTES);
  return blamingFile(path, (): number => {
    const document: unknown = JSON.parse(text);
    checkFormat(document, "step", VERSION);
    return checkShape(schema, document).rows;
  });
}
