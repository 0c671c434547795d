/**
 * What the learners see after a reset or a step. A slot is one learner's seat in one game, and the rows of each
 * slot follow those of the one before. The arrays are overwritten by the next call.
 */
export interface Batch {
  // By row.
  readonly features: Float32Array;
  /** A bit for each allowed action. */
  readonly masks: Uint32Array;
  readonly units: Int32Array;
  // By slot.
  /** How many rows it has. */
  readonly counts: Int32Array;
  readonly rewards: Float32Array;
  /** Of its game. */
  readonly seeds: Uint32Array;
  /** 1 if its game has just ended by the rules. The next step starts another, and ignores its actions. */
  readonly terminated: Uint8Array;
  /** 1 if its game has just been cut off at `maxTurns`, with the same effect. */
  readonly truncated: Uint8Array;
  /** Where `terminated`, from 1 for the winner. Otherwise 0. */
  readonly ranks: Uint8Array;
  /** About bots that were ejected or threw errors in the games that have just ended. */
  readonly warnings: readonly string[];
}

/** In the order in which `halyard env` sends them, which keeps each aligned. */
export const BATCH_ARRAYS = [
  "counts",
  "rewards",
  "seeds",
  "features",
  "masks",
  "units",
  "terminated",
  "truncated",
  "ranks",
] as const satisfies readonly (keyof Batch)[];

/** Puts batches end to end, in memory that it keeps from call to call. */
export class BatchJoiner {
  private readonly buffers: Map<string, ArrayBuffer> = new Map();

  join(parts: readonly Batch[]): Batch {
    const joined: Record<string, unknown> = { warnings: parts.flatMap(({ warnings }) => warnings) };
    for (const name of BATCH_ARRAYS) {
      const length = parts.reduce((sum, part) => sum + part[name].length, 0);
      const bytes = length * parts[0][name].BYTES_PER_ELEMENT;
      let buffer = this.buffers.get(name);
      if (buffer === undefined || buffer.byteLength < bytes) buffer = new ArrayBuffer(2 * bytes);
      this.buffers.set(name, buffer);
      const array = new (parts[0][name].constructor as Float32ArrayConstructor)(buffer, 0, length);
      let start = 0;
      for (const part of parts) {
        array.set(part[name], start);
        start += part[name].length;
      }
      joined[name] = array;
    }
    return joined as unknown as Batch;
  }
}
