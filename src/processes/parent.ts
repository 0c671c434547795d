// The child's end of a `NodeChild`.
import { writeFileSync } from "node:fs";
import { serialize } from "node:v8";

export const REPORT_DESCRIPTOR = 3;
export const LENGTH_BYTES = 4;

// Taken now, because a bot may replace what `node:fs` and `node:v8` export.
const write: typeof writeFileSync = writeFileSync;
const toBytes: typeof serialize = serialize;

/** Returns the function that reports. It blocks, so a report is out before a bot can hang or end the process. */
export function connectToParent<Request, Report>(
  onRequest: (request: Request) => unknown,
): (report: Report) => void {
  process.on("message", onRequest as (request: unknown) => unknown);
  // Alone, a bot would find no channel.
  process.send = undefined;
  return (report: Report): void => {
    const body = toBytes(report);
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32LE(body.length);
    write(REPORT_DESCRIPTOR, Buffer.concat([length, body]));
  };
}
