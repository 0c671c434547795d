/** The rules changed in the contest's first weeks, while the format's version stayed the same. */
import type { Recording, SiteRecord } from "../format.js";

/** The last to be changed comes first, so an engine has the first few of these. */
const OLDER_RULES = [
  "older weapon range",
  "older production",
  "older contention",
  "older split fire",
] as const;
const OLDER_DIGITS = 15;

export type OlderRule = (typeof OLDER_RULES)[number];

export const OLDER_CAUSE = "older rules: the file is from an engine of before mid-November 2017";

/** Version strings went stale and out of order. Full stats and 17-digit numbers came just after the last rule change. */
export function isFromOlderEngine({ statedStats, planets }: Recording): boolean {
  const isShort = (value: number): boolean => Number(value.toPrecision(OLDER_DIGITS)) === value;
  return (
    Object.values(statedStats).every(({ damage_dealt }) => damage_dealt === undefined) &&
    planets.every(({ x, y, r }: SiteRecord): boolean => [x, y, r].every(isShort))
  );
}

/** The sets of older rules that the file's engine may have had. One of them has to explain the whole game. */
export function possibleRules(recording: Recording): OlderRule[][] {
  const isUnversioned = recording.engine_version === undefined && isFromOlderEngine(recording);
  if (!isUnversioned && recording.older_rules_before === undefined) return [[]];
  return [0, 1, 2, 3, 4].map((count: number): OlderRule[] => OLDER_RULES.slice(0, count));
}
