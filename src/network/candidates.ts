// With `features.perAction`, one network scores each allowed action from the shared columns and that action's own.
import { isAllowed, type Signature } from "./signature.js";

/** The columns at the start of a row that belong to no one action. */
export function sharedWidth({ features: { width, perAction = 0 }, actions }: Signature): number {
  return width - perAction * actions.count;
}

/** What the first layer takes. */
export function inputWidth(signature: Signature): number {
  return sharedWidth(signature) + (signature.features.perAction ?? 0);
}

/** The most times that the network runs for one row. */
export function passesPerRow({ features, actions }: Signature): number {
  return features.perAction ? actions.count : 1;
}

/**
 * Writes the network's inputs for these rows, and returns how many there are. `places` gets each one's place among
 * the rows' logits. Without masks, every action is allowed.
 */
export function writeCandidates(
  signature: Signature,
  features: Float32Array,
  masks: ArrayLike<number> | undefined,
  inputs: Float32Array,
  places: Int32Array,
): number {
  const { width, perAction = 0 } = signature.features;
  const { count } = signature.actions;
  const shared = sharedWidth(signature);
  let made = 0;
  for (let row = 0; row * width < features.length; row++) {
    const common = features.subarray(row * width, row * width + shared);
    for (let action = 0; action < count; action++) {
      if (masks && !isAllowed(masks[row], action)) continue;
      const own = row * width + shared + action * perAction;
      const start = made * (shared + perAction);
      inputs.set(common, start);
      inputs.set(features.subarray(own, own + perAction), start + shared);
      places[made++] = row * count + action;
    }
  }
  return made;
}

/** The rows as the first layer takes them, for measuring their spread. */
export function inputsOf(
  signature: Signature,
  features: Float32Array,
  masks: ArrayLike<number>,
): Float32Array {
  if (!signature.features.perAction) return features;
  const places = new Int32Array(masks.length * signature.actions.count);
  const inputs = new Float32Array(places.length * inputWidth(signature));
  return inputs.subarray(
    0,
    writeCandidates(signature, features, masks, inputs, places) * inputWidth(signature),
  );
}
