import type { Random } from "../core/random.js";
import type { Labels, Signature } from "../core/task.js";
import { isAllowed } from "../network/signature.js";
import { emptyRows, type StoredRows } from "./rows.js";

/** The rows of one turn that may be kept. Which are is known only at the end, as a task may label with hindsight. */
export class Excerpt {
  /** Where each of its rows is in the turn. */
  private readonly places: number[] = [];
  private readonly features: Float32Array;
  private readonly masks: Uint32Array;
  private readonly actions: Int8Array;

  constructor(
    private readonly signature: Signature,
    { features, masks, actions }: Labels,
    private readonly probabilities: Float32Array | undefined,
    private readonly limit: number,
    random?: Random,
  ) {
    const { width } = signature.features;
    this.masks = masks.slice();
    this.actions = actions;
    const order = [...actions.keys()];
    if (limit > 0 && limit < order.length) random?.shuffle(order);
    for (let next = 0, labelled = 0; next < order.length && labelled < limit; next++) {
      this.places.push(order[next]);
      labelled += Number(this.isLabelled(order[next]));
    }
    this.features = new Float32Array(this.places.length * width);
    for (const [index, row] of this.places.entries())
      this.features.set(features.subarray(row * width, (row + 1) * width), index * width);
  }

  /** Joins turns into a game's rows. Each comes with its weight. */
  static tabulate(signature: Signature, turns: readonly (readonly [Excerpt, number])[]): StoredRows {
    const { width } = signature.features;
    const kept = turns.map(([excerpt]): number[] => excerpt.kept());
    const rows = emptyRows(signature, kept.flat().length);
    let row = 0;
    for (const [turn, [{ places, features, masks, actions, probabilities }, weight]] of turns.entries()) {
      for (const index of kept[turn]) {
        rows.features.set(features.subarray(index * width, (index + 1) * width), row * width);
        rows.masks[row] = masks[places[index]];
        rows.actions[row] = actions[places[index]];
        rows.probabilities[row] = probabilities?.[places[index]] ?? 1;
        rows.weights[row++] = weight;
      }
    }
    return rows;
  }

  private kept(): number[] {
    const { places, limit } = this;
    return [...places.keys()]
      .filter((index: number): boolean => this.isLabelled(places[index]))
      .slice(0, limit);
  }

  private isLabelled(row: number): boolean {
    const action = this.actions[row];
    return action >= 0 && action < this.signature.actions.count && isAllowed(this.masks[row], action);
  }
}
