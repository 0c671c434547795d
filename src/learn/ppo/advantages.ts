import { type Samples, samplesFor, VALUES } from "./samples.js";
import type { PpoSettings } from "./settings.js";

/** One seat in one turn. */
export interface Moment {
  /** `VALUES` for each row that was valued: all of them if units are followed, and otherwise those that are kept. */
  readonly values: Float32Array;
  /** The rows to train on. `places` has their places among the valued rows. */
  readonly kept: Pick<Samples, "masks" | "actions" | "logChances"> & {
    readonly places: Int32Array;
  };
  /** For each kept row, how much of every row's own advantage is added to its own. */
  readonly stakes?: Float32Array | null;
  /** The seat's, for the turn. */
  reward: number;
  /** Where units are followed, by row: the unit's own reward, and its row in the next moment or -1. */
  units?: { readonly rewards: Float32Array; readonly heirs: Int32Array };
}

/**
 * Generalised advantage estimation over one seat's game. `lastValues` are those of the position at which it was cut off,
 * and empty if it ended. A unit that has no next row goes on sharing the seat's return, but has no more of its own.
 */
export function estimateAdvantages(
  moments: readonly Moment[],
  lastValues: Float32Array,
  keptFeatures: Float32Array,
  { discount, lambda }: Pick<PpoSettings, "discount" | "lambda">,
): Samples {
  let end = moments.reduce((sum, { kept }) => sum + kept.places.length, 0);
  const samples = samplesFor(keptFeatures, end);
  // What the next moment is worth to the one before: by row, and to the seat as a whole.
  let ahead = lastValues;
  let seatAhead = seatMean(lastValues) ?? 0;
  for (const { values, kept, stakes, reward, units } of moments.toReversed()) {
    const returns = new Float32Array(values.length);
    for (let row = 0; row < values.length / VALUES; row++) {
      const heir = units ? units.heirs[row] : -1;
      returns[row * VALUES] = reward + discount * (heir < 0 ? seatAhead : ahead[heir * VALUES]);
      if (units)
        returns[row * VALUES + 1] = units.rewards[row] + discount * (heir < 0 ? 0 : ahead[heir * VALUES + 1]);
    }
    end -= kept.places.length;
    samples.masks.set(kept.masks, end);
    samples.actions.set(kept.actions, end);
    samples.logChances.set(kept.logChances, end);
    const seatValue = seatMean(values) ?? 0;
    for (let index = 0; index < kept.places.length; index++) {
      const [at, row] = [kept.places[index] * VALUES, end + index];
      samples.returns[row * VALUES] = returns[at];
      samples.returns[row * VALUES + 1] = returns[at + 1];
      const surprise = returns[at] + returns[at + 1] - (units ? values[at] + values[at + 1] : seatValue);
      samples.surprises[row] = surprise;
      samples.advantages[row] = surprise + (stakes ? fromStakes(stakes, index, returns, values) : 0);
    }
    for (let at = 0; at < values.length; at++) returns[at] = lambda * returns[at] + (1 - lambda) * values[at];
    ahead = returns;
    seatAhead = seatMean(ahead) ?? reward + discount * seatAhead;
  }
  return samples;
}

/** What one kept row gets of the advantages in the other rows' own returns. */
function fromStakes(stakes: Float32Array, kept: number, returns: Float32Array, values: Float32Array): number {
  const count = values.length / VALUES;
  let sum = 0;
  for (let row = 0; row < count; row++)
    sum += stakes[kept * count + row] * (returns[row * VALUES + 1] - values[row * VALUES + 1]);
  return sum;
}

/** Of the seat's value as each row has it. Null without rows. */
function seatMean(values: Float32Array): number | null {
  let sum = 0;
  for (let at = 0; at < values.length; at += VALUES) sum += values[at];
  return values.length === 0 ? null : (sum * VALUES) / values.length;
}
