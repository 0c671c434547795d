// The binary form, which docs/environment.md describes.
import { InputError } from "../core/errors.js";
import { BATCH_ARRAYS, type Batch } from "./batch.js";
import type { Env } from "./env.js";
import { stayAwake } from "./stay-awake.js";

const VERSION = 1;
const HEADER_BYTES = 8;
const SEED_BYTES = 4;

// What the client sends.
const RESET = 1;
const STEP = 2;
const CLOSE = 3;
// What it is sent.
const HELLO = 1;
const BATCH = 2;
const ERROR = 3;

/** Resolves once the bytes may be overwritten, or could not be sent. */
export type Send = (bytes: Uint8Array) => Promise<void>;

interface Frame {
  readonly kind: number;
  readonly body: Buffer;
}

export class FrameWriter {
  private buffer: Buffer = Buffer.alloc(0);

  constructor(private readonly send: Send) {}

  hello({ slots, features, actions, maxUnits }: Env): Promise<void> {
    const description = { format: "halyard-env", version: VERSION, slots, features, actions, maxUnits };
    return this.write(HELLO, [Buffer.from(JSON.stringify(description))]);
  }

  batch(batch: Batch): Promise<void> {
    const arrays = BATCH_ARRAYS.map((name) => batch[name]);
    return this.write(BATCH, arrays);
  }

  error(message: string): Promise<void> {
    return this.write(ERROR, [Buffer.from(message)]);
  }

  private write(kind: number, parts: readonly ArrayBufferView[]): Promise<void> {
    const length = parts.reduce((sum, { byteLength }) => sum + byteLength, 0);
    if (this.buffer.length < HEADER_BYTES + length) this.buffer = Buffer.alloc(2 * (HEADER_BYTES + length));
    let end = this.buffer.writeUInt32LE(length, this.buffer.writeUInt32LE(kind));
    for (const { buffer, byteOffset, byteLength } of parts) {
      this.buffer.set(new Uint8Array(buffer, byteOffset, byteLength), end);
      end += byteLength;
    }
    return this.send(this.buffer.subarray(0, end));
  }
}

/** Answers requests until one says to close, and then resolves to true. False if the input ends first. */
export async function serve(
  env: Env,
  input: AsyncIterable<Buffer>,
  writer: FrameWriter,
  warn: (text: string) => void,
): Promise<boolean> {
  await writer.hello(env);
  for await (const { kind, body } of framesOf(input, env.slots * env.maxUnits)) {
    if (kind === CLOSE) return true;
    const startedAt = performance.now();
    const batch = await (kind === RESET ? env.reset(body.readUInt32LE()) : env.step(body));
    for (const warning of batch.warnings) warn(warning);
    await writer.batch(batch);
    stayAwake(startedAt);
  }
  return false;
}

async function* framesOf(input: AsyncIterable<Buffer>, mostRows: number): AsyncIterable<Frame> {
  let bytes: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    bytes = Buffer.concat([bytes, chunk]);
    while (bytes.length >= HEADER_BYTES) {
      const [kind, length] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
      const fits =
        kind === STEP
          ? length <= mostRows
          : kind === RESET
            ? length === SEED_BYTES
            : kind === CLOSE && length === 0;
      if (!fits) throw new InputError(`the input is not a request: it has kind ${kind} and ${length} bytes`);
      if (bytes.length < HEADER_BYTES + length) break;
      yield { kind, body: bytes.subarray(HEADER_BYTES, HEADER_BYTES + length) };
      bytes = bytes.subarray(HEADER_BYTES + length);
    }
  }
}
