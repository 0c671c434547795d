import { CONTEST_CUTOFF_SHARE } from "#wasm/ants/simulation";
import type { Clocks } from "../../../core/match.js";
import type { AntsMap } from "../map/ants-map.js";
import type { Settings } from "../protocol/message.js";
import type { Chance, FoodSettings } from "./chance.js";
import type { OlderRules } from "./older-rules.js";

/** The contest never played more than 1,500. */
export const MAX_TURNS = 100_000;
/** The most for a radius, a count or a time. A timer cannot wait for longer. */
export const MAX_SETTING: number = 2 ** 31 - 1;

/** A game ends once one contestant has held `share` of the population for `turns` turns. */
export interface CutoffSettings {
  readonly turns: number;
  readonly share: number;
}

export const CONTEST_CUTOFF: CutoffSettings = { turns: 150, share: CONTEST_CUTOFF_SHARE };
export const NO_CUTOFF: CutoffSettings = { ...CONTEST_CUTOFF, turns: Number.POSITIVE_INFINITY };

/** The two endings that the settings govern. */
export const NOT_GATHERING = "food not being gathered";
export const NOT_RAZING = "ants not razing hills";

/** Everything that is fixed before a game starts. */
export interface Setup {
  readonly map: AntsMap;
  readonly names: readonly string[];
  readonly settings: Omit<Settings, "rows" | "cols">;
  readonly cutoff: CutoffSettings;
  /** Whether an invalid order ejects its player. */
  readonly isStrict: boolean;
  /** The players whose process was found dead before the set-up. */
  readonly unstarted?: readonly number[];
  readonly older?: OlderRules;
  readonly chance: Chance;
  /** What `chance` was made from, for the replay. */
  readonly food: Omit<FoodSettings, "visible">;
  readonly engineSeed: bigint;
}

export function underClocks(
  settings: Setup["settings"],
  { maxTurns, turnTimeMs }: Clocks,
): Setup["settings"] {
  return {
    ...settings,
    turns: Math.min(settings.turns, maxTurns ?? settings.turns),
    // The protocol has whole numbers only.
    turnTimeMs: Math.ceil(turnTimeMs ?? settings.turnTimeMs),
  };
}
