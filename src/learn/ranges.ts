// The ranges of settings. The library checks its options by them, and the commands their flags.
import * as v from "valibot";
import { count } from "../arena/options.js";
import { MAX_WIDTH } from "../network/signature.js";

type Range = v.GenericSchema<number>;

export const positive: Range = decimal("above 0", (value) => value > 0);
export const notNegative: Range = decimal("of 0 or more", (value) => value >= 0);
export const chance: Range = decimal("from 0 to 1", (value) => value >= 0 && value <= 1);
export const share: Range = decimal("from 0 to below 1", (value) => value >= 0 && value < 1);
export const factor: Range = decimal("above 0, up to 1", (value) => value > 0 && value <= 1);
export const layerSize: Range = count(1, MAX_WIDTH);

export function atLeast(least: number): Range {
  return decimal(
    `of ${least} or more`,
    (value) => Number.isSafeInteger(value) && value >= least,
    "whole number",
  );
}

export function decimal(
  range: string,
  isInRange: (value: number) => boolean,
  kind: string = "number",
): Range {
  const message = `expected a ${kind} ${range}`;
  return v.pipe(v.number(message), v.finite(message), v.check(isInRange, message));
}
