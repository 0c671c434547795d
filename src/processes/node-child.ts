import { deserialize } from "node:v8";
import { ProcessFamily, scriptPath } from "./family.js";
import { LENGTH_BYTES, REPORT_DESCRIPTOR } from "./parent.js";

export interface NodeChildOptions<Report> {
  /** Its path under `src`. It calls `connectToParent`. */
  readonly script: string;
  /** For the heap. Node's own limit by default. */
  readonly memoryLimitMiB?: number;
  readonly onReport: (report: Report) => void;
  /** What it writes straight to stdout or stderr. Dropped by default. */
  readonly onOutput?: (text: string) => void;
}

/** One of the kit's scripts in a process of its own, which takes requests and sends reports. */
export class NodeChild<Request extends object, Report> {
  readonly family: ProcessFamily;

  constructor({ script, memoryLimitMiB, onReport, onOutput }: NodeChildOptions<Report>) {
    const flags = memoryLimitMiB === undefined ? [] : [`--max-old-space-size=${memoryLimitMiB}`];
    const output = onOutput ? "pipe" : "ignore";
    this.family = new ProcessFamily(process.execPath, [...flags, scriptPath(script)], {
      serialization: "advanced",
      stdio: ["ignore", output, output, "pipe", "ipc"],
    });
    const { stdout, stderr, stdio } = this.family.leader;
    if (onOutput) for (const stream of [stdout, stderr]) stream?.setEncoding("utf8").on("data", onOutput);
    stdio[REPORT_DESCRIPTOR]?.on("data", frameReader(onReport)).on("error", (): void => {});
  }

  send(request: Request): void {
    // A child that has gone shows up in `family.exited`.
    this.family.leader.send(request, (): void => {});
  }
}

function frameReader<Report>(onReport: (report: Report) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let missingBytes = 0;
  return (chunk: Buffer): void => {
    chunks.push(chunk);
    missingBytes -= chunk.length;
    if (missingBytes > 0) return;
    let bytes = Buffer.concat(chunks);
    for (;;) {
      const end = LENGTH_BYTES + (bytes.length < LENGTH_BYTES ? 0 : bytes.readUInt32LE());
      missingBytes = end - bytes.length;
      if (missingBytes > 0) break;
      onReport(deserialize(bytes.subarray(LENGTH_BYTES, end)));
      bytes = bytes.subarray(end);
    }
    chunks = [bytes];
  };
}
