type Fields = Record<string, unknown>;

/** Where two results first differ, bit for bit, as a path and both values; null if they are the same. */
export function firstDisagreement(wasm: unknown, twin: unknown): string | null {
  if (Object.is(wasm, twin)) return null;
  if (typeof wasm !== "object" || typeof twin !== "object" || wasm === null || twin === null) {
    return `: wasm gave ${show(wasm)}, ts gave ${show(twin)}`;
  }
  if (Array.isArray(wasm) || ArrayBuffer.isView(wasm)) {
    return firstInList(wasm as ArrayLike<unknown>, twin as ArrayLike<unknown>);
  }
  for (const key of Object.keys({ ...wasm, ...twin })) {
    const below = firstDisagreement((wasm as Fields)[key], (twin as Fields)[key]);
    if (below !== null) return `.${key}${below}`;
  }
  return null;
}

function firstInList(wasm: ArrayLike<unknown>, twin: ArrayLike<unknown>): string | null {
  if (wasm.length !== twin.length) return `.length${firstDisagreement(wasm.length, twin.length)}`;
  for (let index = 0; index < wasm.length; index++) {
    const below = firstDisagreement(wasm[index], twin[index]);
    if (below !== null) return `[${index}]${below}`;
  }
  return null;
}

function show(value: unknown): string {
  return Object.is(value, -0) ? "-0" : String(value);
}
