import { getHeapStatistics } from "node:v8";

/** For the heap of one game's thread or of one isolated bot, and as much again for its buffers. */
export const MEMORY_LIMIT_MIB = 1024;

/** V8 enforces the limit on the heap only, and typed arrays and WASM memories lie outside it. */
export function holdsTooManyBuffers(): boolean {
  return getHeapStatistics().external_memory > MEMORY_LIMIT_MIB * 2 ** 20;
}
