// Run with `halyard bench --suite crowding.bench.ts`.
import { type Backend, type Point, Random } from "halyard";
import type { BenchCase } from "halyard/testing";
import { createKernels } from "./crowding.js";

const SPOTS = 100;

export function* suite({ sizes }: { readonly sizes: readonly number[] }): Iterable<BenchCase> {
  const random = new Random(1);
  const scatter = (length: number): Point[] =>
    Array.from({ length }, (): Point => ({ x: random.next() * 100, y: random.next() * 100 }));
  for (const size of sizes) {
    const [spots, units] = [scatter(SPOTS), scatter(size)];
    const callOn = (backend: Backend): (() => unknown) => {
      const kernels = createKernels({ backend });
      return (): unknown => kernels.crowding(spots, units);
    };
    yield {
      name: "crowding",
      scene: `${SPOTS} spots, ${size} units`,
      size,
      variants: (): Record<string, () => unknown> => ({ wasm: callOn("wasm"), ts: callOn("ts") }),
    };
  }
}
