import base64 from "#wasm/halite2";
import { loadWasm } from "../../../../backend/load-wasm.js";
import { selectBackend, type Twins } from "../../../../backend/select-backend.js";
import type { Backend, Span } from "../../../../core/tools.js";
import type { Body } from "../../sdk/bodies.js";
import {
  CANDIDATES,
  classicWidth,
  createBuffers,
  type FeatureBuffers,
  NEAR_GROUPS,
  ROWS_PER_CALL,
} from "./layout.js";
import { twinBuffers } from "./twin-buffers.js";
import { describeShips } from "./twin-features.js";

type Routine = typeof describeShips;

export interface Description {
  readonly features: Float32Array;
  /** Laid out as `rowNearest` is. */
  readonly nearest: Int32Array;
}

/** Every call brings its whole input, so all the games of a process share one instance. */
class FeatureKernel {
  private readonly buffers: FeatureBuffers;
  private readonly routine: Routine;

  constructor(buffers: FeatureBuffers, routine: Routine) {
    this.buffers = buffers;
    this.routine = routine;
  }

  /** `groups` are as layout.ts has them, and `rows` counts through all their members. */
  features(groups: readonly (readonly Body[])[], rows: Int32Array, listLength: number): Description {
    const { rowMembers, rowFeatures, rowNearest } = this.buffers;
    const width = classicWidth(listLength);
    const named = NEAR_GROUPS * CANDIDATES;
    const features = new Float32Array(rows.length * width);
    const nearest = new Int32Array(rows.length * named);
    this.writeGroups(groups);
    for (let first = 0; first < rows.length; first += ROWS_PER_CALL) {
      const batch = rows.subarray(first, first + ROWS_PER_CALL);
      rowMembers.set(batch);
      this.routine(batch.length, listLength);
      features.set(rowFeatures.subarray(0, batch.length * width), first * width);
      nearest.set(rowNearest.subarray(0, batch.length * named), first * named);
    }
    return { features, nearest };
  }

  private writeGroups(groups: readonly (readonly Body[])[]): void {
    const { memberX, memberY, memberRadius, memberId, groupStarts } = this.buffers;
    let member = 0;
    for (let group = 0; group < groups.length; group++) {
      for (const body of groups[group]) {
        memberX[member] = body.x;
        memberY[member] = body.y;
        memberRadius[member] = body.radius;
        memberId[member++] = body.id;
      }
      groupStarts[group + 1] = member;
    }
  }
}

function createWasmKernel(): FeatureKernel {
  const exports = loadWasm<{ describeShips: Routine } & Record<keyof FeatureBuffers, WebAssembly.Global>>(
    base64,
  );
  const place = (name: keyof FeatureBuffers): [ArrayBuffer, number] => [
    exports.memory.buffer,
    exports[name].value,
  ];
  return new FeatureKernel(createBuffers(place), exports.describeShips);
}

let wasmKernel: FeatureKernel | undefined;

const twins: Twins<FeatureKernel> = {
  wasm: (): FeatureKernel => (wasmKernel ??= createWasmKernel()),
  ts: (): FeatureKernel => new FeatureKernel(twinBuffers, describeShips),
};

export function featureKernelFor(choice: { readonly backend: Backend; readonly span?: Span }): FeatureKernel {
  return selectBackend(twins, choice);
}
