/** A heat map keeps one byte for each value. Level 0 is a blank, and level 1 is the lowest value. */
export const TOP_LEVEL = 255;

export interface Range {
  readonly low: number;
  readonly high: number;
}

/** Values that are not finite become blanks. */
export function toLevels(values: readonly number[]): Range & { readonly levels: Uint8Array } {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  const levels = new Uint8Array(values.length);
  if (low > high) return { low: 0, high: 0, levels };
  values.forEach((value: number, index: number): void => {
    if (!Number.isFinite(value)) return;
    levels[index] = 1 + Math.round(((TOP_LEVEL - 1) * (value - low)) / (high - low || 1));
  });
  return { low, high, levels };
}

export function valueAtLevel({ low, high }: Range, level: number): number {
  return low + ((high - low) * (level - 1)) / (TOP_LEVEL - 1);
}
