import { MAX_LIST_LENGTH } from "#wasm/halite2/learn";
import { InputError } from "../../../core/errors.js";
import type { Space } from "../../../core/learning.js";
import type { Signature } from "../../../core/task.js";
import { checkFit, isCount } from "../../../network/signature.js";
import { PLANS, TARGET_COUNT } from "./aims.js";
import { DETAILS_WIDTH } from "./details.js";
import { classicWidth } from "./feature-kernel.js";
import { STANCE_WIDTH, TACTIC_COUNT } from "./manoeuvres.js";

export const CLASSIC_SPACE: Space = { actions: "plans", listLength: 5 };

interface Shape {
  readonly features: string;
  /** The columns after the classic ones. */
  readonly extraWidth: number;
  readonly actionCount: number;
}

const SHAPES: ReadonlyMap<string, Shape> = new Map([
  ["plans", { features: "halite2-classic", extraWidth: 0, actionCount: PLANS.length }],
  ["targets", { features: "halite2-detailed", extraWidth: DETAILS_WIDTH, actionCount: TARGET_COUNT }],
  [
    "tactics",
    { features: "halite2-tactical", extraWidth: DETAILS_WIDTH + STANCE_WIDTH, actionCount: TACTIC_COUNT },
  ],
]);

export function signatureOf({ actions, listLength }: Space): Signature {
  if (!isCount(listLength, MAX_LIST_LENGTH))
    throw new InputError(`the list length is a whole number from 1 to ${MAX_LIST_LENGTH}, not ${listLength}`);
  const shape = SHAPES.get(actions);
  if (shape === undefined)
    throw new InputError(`the actions are plans, targets or tactics, not "${actions}"`);
  return {
    features: { name: shape.features, width: classicWidth(listLength) + shape.extraWidth },
    actions: { name: actions, count: shape.actionCount },
  };
}

export function spaceOf(signature: Signature, subject: string): Space {
  const actions = SHAPES.has(signature.actions.name) ? signature.actions.name : CLASSIC_SPACE.actions;
  let space: Space = { ...CLASSIC_SPACE, actions };
  for (let listLength = 1; listLength <= MAX_LIST_LENGTH; listLength++) {
    if (signatureOf({ actions, listLength }).features.width === signature.features.width)
      space = { actions, listLength };
  }
  checkFit(subject, signature, signatureOf(space));
  return space;
}
