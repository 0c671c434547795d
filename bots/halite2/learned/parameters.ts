import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/halite2";
import { RULES } from "./rules.js";

export const parameters = {
  /** Above 0, actions are drawn by the model's chances, with this share of the chance spread evenly. */
  exploration: { value: 0, min: 0, max: 1 },
  /**
   * The chance, in each turn, that an exploring ship draws again. A low one keeps an unsure model from dithering,
   * but policy gradient needs 1: it takes each choice for a fresh draw.
   */
  redrawChance: { value: 0.15, min: 0, max: 1 },
  /** A baseline: above 0, the seed of random weights that play in place of the model's. */
  untrained: { value: 0, min: 0, max: 1000, integer: true },
  /** A baseline: above 0, the number of a fixed rule that plays in place of the model. */
  rule: { value: 0, min: 0, max: RULES.length, integer: true },
} satisfies ParameterTable;

export type LearnedTurn = Turn<keyof typeof parameters>;
