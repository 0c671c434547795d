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
  /** `VALUES` for each row. */
  readonly returns: Float32Array;
}

export function emptySamples(rows: number, width: number): Samples {
  return {
    features: new Float32Array(rows * width),
    masks: new Uint32Array(rows),
    actions: new Uint8Array(rows),
    logChances: new Float32Array(rows),
    advantages: new Float32Array(rows),
    returns: new Float32Array(rows * VALUES),
  };
}

export function joinSamples(parts: readonly Samples[], width: number): Samples {
  const rows = parts.reduce((sum, { actions }) => sum + actions.length, 0);
  const joined = emptySamples(rows, width);
  for (const name of Object.keys(joined) as (keyof Samples)[]) {
    let end = 0;
    for (const part of parts) {
      joined[name].set(part[name], end);
      end += part[name].length;
    }
  }
  return joined;
}

/** Copies the given rows of `features` into `target`, one after another. */
export function gather(
  features: Float32Array,
  width: number,
  rows: Int32Array,
  target: Float32Array,
): Float32Array {
  for (let place = 0; place < rows.length; place++)
    target.set(features.subarray(rows[place] * width, (rows[place] + 1) * width), place * width);
  return target.subarray(0, rows.length * width);
}
