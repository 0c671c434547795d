import { constants, gunzipSync } from "node:zlib";
import { InputError, messageOf } from "../core/errors.js";
import { tooLarge } from "./files.js";

type Zstd = typeof import("@bokuweb/zstd-wasm");

const GZIP_MAGIC: Buffer = Buffer.from([0x1f, 0x8b]);
const ZSTD_MAGIC: Buffer = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
/** A skippable frame starts with one of sixteen numbers (RFC 8878, 3.1.2). */
const SKIPPABLE_MAGIC: RegExp = /^5.2a4d18/;
/**
 * The library makes room for as much as the first frame declares, whatever follows. After this empty frame, which
 * declares nothing, it makes the room that it is told to.
 */
const EMPTY_FRAME: Buffer = Buffer.from("28b52ffd0000010000", "hex");
/** A replay that the engine compressed may have been compressed again, by a server or by its owner. */
const MAX_LAYERS = 3;
/** The library's message for ZSTD_error_dstSize_tooSmall ends in this. */
const ZSTD_OUTPUT_FULL = "-70";

let zstdReady: Promise<Zstd> | undefined;

function loadZstd(): Promise<Zstd> {
  zstdReady ??= import("@bokuweb/zstd-wasm").then(async (zstd: Zstd): Promise<Zstd> => {
    await zstd.init();
    return zstd;
  });
  return zstdReady;
}

export async function compressZstd(bytes: Uint8Array, level: number = 3): Promise<Uint8Array> {
  return (await loadZstd()).compress(bytes, level);
}

/** The content of a gzip, zstd or plain file. It stops as soon as that passes `limitBytes`. */
export async function decompress(bytes: Uint8Array, limitBytes: number): Promise<Uint8Array> {
  let content: Uint8Array = bytes;
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    if (startsWith(content, GZIP_MAGIC)) content = gunzip(content, limitBytes);
    else if (isZstd(content)) content = unzstd(await loadZstd(), content, limitBytes);
  }
  return content;
}

/** How a file's content starts, from its first few KiB, if it is plain or gzipped. */
export function peek(start: Uint8Array): Uint8Array {
  try {
    return gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return start;
  }
}

function startsWith(bytes: Uint8Array, magic: Buffer): boolean {
  return magic.equals(bytes.subarray(0, magic.length));
}

function isZstd(bytes: Uint8Array): boolean {
  return (
    startsWith(bytes, ZSTD_MAGIC) || SKIPPABLE_MAGIC.test(Buffer.from(bytes.subarray(0, 4)).toString("hex"))
  );
}

function gunzip(bytes: Uint8Array, limitBytes: number): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: limitBytes });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(limitBytes);
    throw new InputError(`its gzip data is damaged (${messageOf(error)})`);
  }
}

function unzstd(zstd: Zstd, bytes: Uint8Array, limitBytes: number): Uint8Array {
  if (startsWith(bytes, ZSTD_MAGIC) && declaredZstdSize(bytes) > limitBytes) throw tooLarge(limitBytes);
  try {
    return zstd.decompress(Buffer.concat([EMPTY_FRAME, bytes]), { defaultHeapSize: limitBytes });
  } catch (error) {
    if (messageOf(error).endsWith(ZSTD_OUTPUT_FULL)) throw tooLarge(limitBytes);
    throw new InputError("its zstd data is damaged or cut short");
  }
}

/** From the header of the first frame (RFC 8878, 3.1.1.1); 0 if it does not say. */
function declaredZstdSize(bytes: Uint8Array): number {
  const descriptor = bytes[ZSTD_MAGIC.length];
  const hasWindowByte = (descriptor & 0x20) === 0;
  const start = ZSTD_MAGIC.length + 1 + Number(hasWindowByte) + [0, 1, 2, 4][descriptor & 3];
  const field = bytes.subarray(start, start + [0, 2, 4, 8][descriptor >> 6]);
  return field.reduceRight((size: number, byte: number): number => size * 256 + byte, 0);
}
