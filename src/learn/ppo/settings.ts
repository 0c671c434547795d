import * as v from "valibot";
import { count, MAX_GAMES, MAX_PLAYERS, MAX_SEED } from "../../arena/options.js";
import { chance, decimal, layerSize, notNegative, positive } from "../ranges.js";
import { TRAINING_SETTINGS } from "../training/settings.js";

/** Opponents that are neither bots nor model files. */
export const SELF = "self";
export const PAST = "past";
export const RULE = "rule:";

export interface PpoSettings {
  /** Each is "self", "past", "rule:" and a rule of the task, a model file or a `<bot>`, perhaps with `@` and a map size. The games take them in turn, so a repeated one is met more. */
  readonly against: readonly string[];
  /** Numbers of seats, which the games also take in turn. */
  readonly players: readonly number[];
  readonly updates: number;
  /** Whole games for each update. */
  readonly games: number;
  /** The most rows that are trained on from one seat's turn, so that large fleets do not outweigh the openings. */
  readonly rowsPerTurn: number;
  /** The policy's hidden layers. A model to start from keeps its own. */
  readonly hidden: readonly number[];
  readonly valueHidden: readonly number[];
  /** Passes over each update's rows. */
  readonly epochs: number;
  readonly batchSize: number;
  readonly learningRate: number;
  readonly valueLearningRate: number;
  /** Both rates fall evenly to this share of themselves by the last update. */
  readonly finalRateShare: number;
  readonly clip: number;
  readonly entropyBonus: number;
  /** The weight of the KL divergence from the starting model, or from that of `anchorTo`. */
  readonly anchor: number;
  /** Divides the starting model's logits, so that below 1 it begins by keeping closer to its best actions. */
  readonly temperature: number;
  /** First updates that train the value alone. */
  readonly warmUp: number;
  readonly discount: number;
  /** Of generalised advantage estimation. */
  readonly lambda: number;
  /** Updates between two past versions. */
  readonly pastEvery: number;
  /** How many of the latest past versions are met. */
  readonly pastCount: number;
  readonly seed: number;
}

export const DEFAULT_PPO: PpoSettings = {
  against: [SELF, PAST],
  players: [2],
  updates: 100,
  games: 16,
  rowsPerTurn: 4,
  hidden: [64, 64],
  valueHidden: [64, 32],
  epochs: 2,
  batchSize: 512,
  learningRate: 0.001,
  valueLearningRate: 0.001,
  finalRateShare: 0.1,
  clip: 0.2,
  entropyBonus: 0.01,
  anchor: 0,
  temperature: 1,
  warmUp: 0,
  discount: 0.98,
  lambda: 0.9,
  pastEvery: 10,
  pastCount: 8,
  seed: 1,
};

/** A model that already plays has more to lose. */
export const DEFAULTS_WITH_START: Partial<PpoSettings> = {
  learningRate: 0.0002,
  entropyBonus: 0.001,
  warmUp: 5,
};

export const SEAT_COUNT: v.GenericSchema<number> = count(1, MAX_PLAYERS);
const some: v.GenericSchema<number> = count(1, MAX_GAMES);
const sizes: v.GenericSchema<number[]> = v.array(layerSize);

export const PPO_SETTINGS: Record<keyof PpoSettings, v.GenericSchema> = {
  against: v.pipe(v.array(v.string()), v.nonEmpty("expected at least one opponent")),
  players: v.pipe(v.array(SEAT_COUNT), v.nonEmpty("expected at least one number of seats")),
  updates: some,
  games: some,
  rowsPerTurn: some,
  hidden: sizes,
  valueHidden: sizes,
  epochs: some,
  batchSize: TRAINING_SETTINGS.batchSize,
  learningRate: positive,
  valueLearningRate: positive,
  finalRateShare: chance,
  clip: positive,
  entropyBonus: notNegative,
  anchor: notNegative,
  temperature: decimal("of 0.01 or more", (value) => value >= 0.01),
  warmUp: count(0, MAX_GAMES),
  discount: chance,
  lambda: chance,
  pastEvery: some,
  pastCount: some,
  seed: count(0, MAX_SEED),
};
