import { InputError } from "../../../core/errors.js";
import type { Signature, Space } from "../../../core/learning.js";
import { checkFit, isCount } from "../../../learn/network/signature.js";
import { PLANS, TARGET_COUNT } from "./aims.js";
import { DETAILS_WIDTH } from "./details.js";
import { classicWidth, MAX_LIST_LENGTH } from "./kernel/layout.js";

export const CLASSIC_SPACE: Space = { actions: "plans", listLength: 5 };

export function signatureOf({ actions, listLength }: Space): Signature {
  if (!isCount(listLength, MAX_LIST_LENGTH))
    throw new InputError(`the list length is a whole number from 1 to ${MAX_LIST_LENGTH}, not ${listLength}`);
  const width = classicWidth(listLength);
  if (actions === "plans")
    return { features: { name: "halite2-classic", width }, actions: { name: actions, count: PLANS.length } };
  if (actions !== "targets") throw new InputError(`the actions are plans or targets, not "${actions}"`);
  return {
    features: { name: "halite2-detailed", width: width + DETAILS_WIDTH },
    actions: { name: actions, count: TARGET_COUNT },
  };
}

export function spaceOf(signature: Signature, subject: string): Space {
  const actions = signature.actions.name === "targets" ? "targets" : "plans";
  let space: Space = { ...CLASSIC_SPACE, actions };
  for (let listLength = 1; listLength <= MAX_LIST_LENGTH; listLength++) {
    if (signatureOf({ actions, listLength }).features.width === signature.features.width)
      space = { actions, listLength };
  }
  checkFit(subject, signature, signatureOf(space));
  return space;
}
