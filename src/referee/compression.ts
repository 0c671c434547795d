import { gunzipSync } from "node:zlib";
import { InputError, messageOf } from "../core/errors.js";
import { tooLarge } from "./files.js";

type Zstd = typeof import("@bokuweb/zstd-wasm");

const GZIP_MAGIC: Buffer = Buffer.from([0x1f, 0x8b]);
const ZSTD_MAGIC: Buffer = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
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

/** The content of a gzip, zstd or plain file. It never holds more than `limitBytes` in memory. */
export async function decompress(bytes: Buffer, limitBytes: number): Promise<Uint8Array> {
  const startsWith = (magic: Buffer): boolean => bytes.subarray(0, magic.length).equals(magic);
  if (startsWith(GZIP_MAGIC)) return gunzip(bytes, limitBytes);
  return startsWith(ZSTD_MAGIC) ? unzstd(await loadZstd(), bytes, limitBytes) : bytes;
}

function gunzip(bytes: Buffer, limitBytes: number): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: limitBytes });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(limitBytes);
    throw new InputError(`its gzip data is damaged (${messageOf(error)})`);
  }
}

function unzstd(zstd: Zstd, bytes: Buffer, limitBytes: number): Uint8Array {
  if (declaredZstdSize(bytes) > limitBytes) throw tooLarge(limitBytes);
  try {
    return zstd.decompress(bytes, { defaultHeapSize: limitBytes });
  } catch (error) {
    if (messageOf(error).endsWith(ZSTD_OUTPUT_FULL)) throw tooLarge(limitBytes);
    throw new InputError("its zstd data is damaged or cut short");
  }
}

/** The library allocates whatever the frame header declares (RFC 8878, 3.1.1.1), so that is checked first. */
function declaredZstdSize(bytes: Buffer): number {
  const descriptor = bytes[ZSTD_MAGIC.length];
  const hasWindowByte = (descriptor & 0x20) === 0;
  const start = ZSTD_MAGIC.length + 1 + Number(hasWindowByte) + [0, 1, 2, 4][descriptor & 3];
  const field = bytes.subarray(start, start + [0, 2, 4, 8][descriptor >> 6]);
  return field.reduceRight((size: number, byte: number): number => size * 256 + byte, 0);
}
