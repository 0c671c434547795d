// A kernel of your own: one batch call, written twice. `--backend` chooses which runs, `--backend verify`
// compares them, and `profile` times it as "kernel:crowding".
import { type Backend, loadWasm, type Point, selectBackend } from "halyard";
import wasm from "./assembly/crowding.ts?wasm";

export interface Kernels {
  /** For each spot, the sum over the units of 1 / (1 + squared distance). */
  crowding(spots: readonly Point[], units: readonly Point[]): Float64Array;
}

/** The size of a map that wraps round. */
interface Wrap {
  readonly width: number;
  readonly height: number;
}

interface WasmExports {
  reserve(count: number): number;
  crowding(room: number, spotCount: number, unitCount: number, width: number, height: number): void;
}

const NO_WRAP: Wrap = { width: Number.POSITIVE_INFINITY, height: Number.POSITIVE_INFINITY };

/** Call it once, in `setup`, with the turn. */
export function createKernels(turn: { readonly backend: Backend }, wrap: Wrap = NO_WRAP): Kernels {
  return selectBackend({ wasm: (): Kernels => inWasm(wrap), ts: (): Kernels => inTypeScript(wrap) }, turn);
}

function inWasm({ width, height }: Wrap): Kernels {
  const core = loadWasm<WasmExports>(wasm);
  return {
    crowding(spots: readonly Point[], units: readonly Point[]): Float64Array {
      const spotCount = spots.length + (spots.length % 2);
      const results = 2 * spotCount + 2 * units.length;
      const address = core.reserve(results + spotCount);
      // Made after `reserve`, because growing the memory empties every view of it.
      const room = new Float64Array(core.memory.buffer, address, results + spotCount);
      copyPoints(spots, room, 0, spotCount);
      copyPoints(units, room, 2 * spotCount, units.length);
      core.crowding(address, spotCount, units.length, width, height);
      return room.slice(results, results + spots.length);
    },
  };
}

function inTypeScript({ width, height }: Wrap): Kernels {
  return {
    crowding(spots: readonly Point[], units: readonly Point[]): Float64Array {
      const count = units.length;
      const packed = new Float64Array(2 * count);
      copyPoints(units, packed, 0, count);
      return Float64Array.from(spots, ({ x, y }: Point): number => {
        let sum = 0;
        for (let unit = 0; unit < count; unit++) {
          sum += 1 / (1 + squaredGap(x, packed[unit], width) + squaredGap(y, packed[count + unit], height));
        }
        return sum;
      });
    },
  };
}

function squaredGap(from: number, to: number, wrap: number): number {
  const direct = Math.abs(from - to);
  const shortest = Math.min(direct, wrap - direct);
  return shortest * shortest;
}

/** Every x from `start`, and every y from `stride` further on. */
function copyPoints(points: readonly Point[], into: Float64Array, start: number, stride: number): void {
  for (let index = 0; index < points.length; index++) {
    into[start + index] = points[index].x;
    into[start + stride + index] = points[index].y;
  }
}
