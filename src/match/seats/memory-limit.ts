import { getHeapStatistics } from "node:v8";

/** V8 enforces a limit on the heap only, and typed arrays and WASM memories lie outside it. */
export function holdsTooManyBuffers(limitMiB: number): boolean {
  return getHeapStatistics().external_memory > limitMiB * 2 ** 20;
}
