import { MAX_BODIES, MAX_PLANETS } from "../../kernels/limits.js";

// assembly/halite2/learn/buffers.ts holds the same values.

/** Unowned planets, own planets, enemy planets, own ships and enemy ships, each by rising x. */
export const NEAR_GROUPS = 5;
/** After those, the three groups of planets again, largest first. */
export const SIZE_GROUPS = 3;
/** How many of each near group are named as well as measured. */
export const CANDIDATES = 3;
export const MAX_LIST_LENGTH = 64;
export const ROWS_PER_CALL = 128;
const MAX_MEMBERS: number = MAX_BODIES + MAX_PLANETS;

export function classicWidth(listLength: number): number {
  return (NEAR_GROUPS + 2 * SIZE_GROUPS) * listLength + NEAR_GROUPS;
}

export interface FeatureBuffers {
  /** The members of all the groups, one group after another. */
  readonly memberX: Float64Array;
  readonly memberY: Float64Array;
  readonly memberRadius: Float64Array;
  readonly memberId: Float64Array;
  readonly groupStarts: Int32Array;
  /** For each row, the member that it describes. */
  readonly rowMembers: Int32Array;
  readonly rowFeatures: Float32Array;
  /** For each row and near group, the nearest members; -1 for a missing one. */
  readonly rowNearest: Int32Array;
}

type ArrayType = Float64ArrayConstructor | Float32ArrayConstructor | Int32ArrayConstructor;

const SHAPES: Record<keyof FeatureBuffers, [ArrayType, number]> = {
  memberX: [Float64Array, MAX_MEMBERS],
  memberY: [Float64Array, MAX_MEMBERS],
  memberRadius: [Float64Array, MAX_MEMBERS],
  memberId: [Float64Array, MAX_MEMBERS],
  groupStarts: [Int32Array, NEAR_GROUPS + SIZE_GROUPS + 1],
  rowMembers: [Int32Array, ROWS_PER_CALL],
  rowFeatures: [Float32Array, ROWS_PER_CALL * classicWidth(MAX_LIST_LENGTH)],
  rowNearest: [Int32Array, ROWS_PER_CALL * NEAR_GROUPS * CANDIDATES],
};

/** `place` gives the memory of a buffer of so many bytes, and its address there. */
export function createBuffers(
  place: (name: keyof FeatureBuffers, bytes: number) => [ArrayBuffer, number],
): FeatureBuffers {
  const buffers: Record<string, unknown> = {};
  for (const [name, [Type, length]] of Object.entries(SHAPES)) {
    buffers[name] = new Type(...place(name as keyof FeatureBuffers, length * Type.BYTES_PER_ELEMENT), length);
  }
  return buffers as unknown as FeatureBuffers;
}
