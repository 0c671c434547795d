type Fields = Record<string, unknown>;

/** Where two results first differ, bit for bit, as a path and both values; null if they are the same. */
export function firstDisagreement(wasm: unknown, ts: unknown): string | null {
  if (Object.is(wasm, ts)) return null;
  if (typeof wasm !== "object" || typeof ts !== "object" || wasm === null || ts === null) {
    return `: wasm gave ${show(wasm)}, ts gave ${show(ts)}`;
  }
  if (Array.isArray(wasm) || ArrayBuffer.isView(wasm)) {
    return firstInList(wasm as ArrayLike<unknown>, ts as ArrayLike<unknown>);
  }
  for (const key of Object.keys({ ...wasm, ...ts })) {
    const below = firstDisagreement((wasm as Fields)[key], (ts as Fields)[key]);
    if (below !== null) return `.${key}${below}`;
  }
  return null;
}

function firstInList(wasm: ArrayLike<unknown>, ts: ArrayLike<unknown>): string | null {
  if (wasm.length !== ts.length) return `.length${firstDisagreement(wasm.length, ts.length)}`;
  if (ArrayBuffer.isView(wasm) && ArrayBuffer.isView(ts) && bytesOf(wasm).equals(bytesOf(ts))) return null;
  for (let index = 0; index < wasm.length; index++) {
    const below = firstDisagreement(wasm[index], ts[index]);
    if (below !== null) return `[${index}]${below}`;
  }
  return null;
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

function show(value: unknown): string {
  return Object.is(value, -0) ? "-0" : String(value);
}
