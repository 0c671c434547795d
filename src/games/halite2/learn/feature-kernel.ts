import {
  CANDIDATES,
  type Exports,
  kernels,
  NEAR_GROUPS,
  ROWS_PER_CALL,
  SIZE_GROUPS,
} from "#wasm/halite2/learn";
import { type BackendChoice, selectBackend } from "../../../backend/select-backend.js";
import type { Body } from "../sdk/bodies.js";

export interface Description {
  readonly features: Float32Array;
  /** Laid out as `rowNearest` is. */
  readonly nearest: Int32Array;
}

/** Every call brings its whole input, so all the games of a process share one instance. */
class FeatureKernel {
  private readonly core: Exports;

  constructor(core: Exports) {
    this.core = core;
  }

  /** `groups` are as `assembly/halite2/learn/buffers.ts` has them, and `rows` counts through all their members. */
  features(groups: readonly (readonly Body[])[], rows: Int32Array, listLength: number): Description {
    const { rowMembers, rowFeatures, rowNearest } = this.core;
    const width = classicWidth(listLength);
    const named = NEAR_GROUPS * CANDIDATES;
    const features = new Float32Array(rows.length * width);
    const nearest = new Int32Array(rows.length * named);
    this.writeGroups(groups);
    for (let first = 0; first < rows.length; first += ROWS_PER_CALL) {
      const batch = rows.subarray(first, first + ROWS_PER_CALL);
      rowMembers.set(batch);
      this.core.describeShips(batch.length, listLength);
      features.set(rowFeatures.subarray(0, batch.length * width), first * width);
      nearest.set(rowNearest.subarray(0, batch.length * named), first * named);
    }
    return { features, nearest };
  }

  private writeGroups(groups: readonly (readonly Body[])[]): void {
    const { memberX, memberY, memberRadius, memberId, groupStarts } = this.core;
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

export function classicWidth(listLength: number): number {
  return (NEAR_GROUPS + 2 * SIZE_GROUPS) * listLength + NEAR_GROUPS;
}

export function featureKernelFor(choice: BackendChoice): FeatureKernel {
  return selectBackend(kernels, choice, FeatureKernel);
}
