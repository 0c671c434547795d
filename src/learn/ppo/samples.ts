/** The value network estimates two returns: the seat's, and the unit's own. */
export const VALUES = 2;

/** Rows to train on. */
export interface Samples {
  readonly features: Float32Array;
  readonly masks: Uint32Array;
  readonly actions: Uint8Array;
  /** Of the action, under the policy that it is measured against. */
  readonly logChances: Float32Array;
  readonly advantages: Float32Array;
  /** By how much the row's own returns beat its values. The advantage adds its stakes in other rows. */
  readonly surprises: Float32Array;
  /** `VALUES` for each row. */
  readonly returns: Float32Array;
}

/** Room for features that is used again and again: new arrays of this size cost page faults and collections. */
export class FeatureStore {
  private floats: Float32Array = new Float32Array();
  private length: number = 0;

  /** Room for this many more numbers, good until the next call. */
  extend(count: number): Float32Array {
    if (this.length + count > this.floats.length) {
      const larger = new Float32Array(2 * (this.length + count));
      larger.set(this.floats.subarray(0, this.length));
      this.floats = larger;
    }
    this.length += count;
    return this.floats.subarray(this.length - count, this.length);
  }

  /** All that it holds, which the next `extend` starts to overwrite. */
  drain(): Float32Array {
    const held = this.floats.subarray(0, this.length);
    this.length = 0;
    return held;
  }
}

export function samplesFor(features: Float32Array, rows: number): Samples {
  return {
    features,
    masks: new Uint32Array(rows),
    actions: new Uint8Array(rows),
    logChances: new Float32Array(rows),
    advantages: new Float32Array(rows),
    surprises: new Float32Array(rows),
    returns: new Float32Array(rows * VALUES),
  };
}

/** The features are good until the store is used again. */
export function joinSamples(parts: readonly Samples[], store: FeatureStore): Samples {
  const rows = parts.reduce((sum, { actions }) => sum + actions.length, 0);
  store.extend(parts.reduce((sum, { features }) => sum + features.length, 0));
  const joined = samplesFor(store.drain(), rows);
  for (const name of Object.keys(joined) as (keyof Samples)[]) {
    let end = 0;
    for (const part of parts) {
      joined[name].set(part[name], end);
      end += part[name].length;
    }
  }
  return joined;
}

/** Copies the first `columns` of some rows of `features`, by default all, one after another. */
export function gather(
  features: Float32Array,
  width: number,
  rows: Int32Array | null,
  columns: number = width,
  room?: Float32Array,
): Float32Array {
  if (rows === null && columns === width) return features;
  const count = rows?.length ?? features.length / width;
  const target = room?.subarray(0, count * columns) ?? new Float32Array(count * columns);
  for (let place = 0; place < count; place++) {
    const start = (rows ? rows[place] : place) * width;
    target.set(features.subarray(start, start + columns), place * columns);
  }
  return target;
}
