import { isAllowed } from "./signature.js";

/** The allowed action with the highest logit, the first of equals. The row's logits begin at `start`. */
export function bestAction(logits: Float32Array, start: number, count: number, mask: number): number {
  let best = -1;
  for (let action = 0; action < count; action++) {
    if (isAllowed(mask, action) && (best < 0 || logits[start + action] > logits[start + best])) best = action;
  }
  if (best < 0) throw new RangeError("a mask allows no action");
  return best;
}

/** Fills `logChances` with the logarithm of a softmax over the allowed actions; the others get -Infinity. */
export function logSoftmax(
  logits: Float32Array,
  start: number,
  mask: number,
  logChances: Float64Array,
): void {
  const count = logChances.length;
  const highest = logits[start + bestAction(logits, start, count, mask)];
  let total = 0;
  for (let action = 0; action < count; action++) {
    logChances[action] = isAllowed(mask, action)
      ? logits[start + action] - highest
      : Number.NEGATIVE_INFINITY;
    total += Math.exp(logChances[action]);
  }
  const logTotal = Math.log(total);
  for (let action = 0; action < count; action++) logChances[action] -= logTotal;
}

/** Fills `chances` with a softmax over the allowed actions. A logit less the result is its chance's logarithm. */
export function softmax(logits: Float32Array, start: number, mask: number, chances: Float64Array): number {
  const count = chances.length;
  const highest = logits[start + bestAction(logits, start, count, mask)];
  let total = 0;
  for (let action = 0; action < count; action++) {
    chances[action] = isAllowed(mask, action) ? Math.exp(logits[start + action] - highest) : 0;
    total += chances[action];
  }
  for (let action = 0; action < count; action++) chances[action] /= total;
  return highest + Math.log(total);
}
