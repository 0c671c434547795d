// Run with `halyard bench --suite crowding.bench.ts`.
import { type Backend, Random, selectBackend } from "halyard";
import type { BenchCase } from "halyard/testing";
import { kernels } from "./assembly/crowding.ts?wasm";

const SPOTS = 100;

export function* suite({ sizes }: { readonly sizes: readonly number[] }): Iterable<BenchCase> {
  const random = new Random(1);
  const scatter = (count: number): Float64Array =>
    Float64Array.from({ length: 2 * count }, (): number => random.next() * 100);
  for (const size of sizes) {
    const [spots, units] = [scatter(SPOTS), scatter(size)];
    const callOn = (backend: Backend) => (): unknown =>
      selectBackend(kernels, { backend }).crowding(spots, units, 100, 100);
    yield {
      name: "crowding",
      scene: `${SPOTS} spots, ${size} units`,
      size,
      variants: (): Record<string, () => unknown> => ({ wasm: callOn("wasm"), ts: callOn("ts") }),
    };
  }
}
