import { InputError, messageOf } from "../../../core/errors.js";
import type { Space } from "../../../core/learning.js";
import { hiddenSizes, type Model, randomModel } from "../../../network/model.js";
import { parseModel } from "../../../network/model-document.js";
import { Policy } from "../../../network/policy.js";
import type { Turn } from "../sdk/turn.js";
import { signatureOf, spaceOf } from "./spaces.js";
import type { FleetSurvey } from "./survey.js";

/** A model that fits this game. It chooses for all the rows of a survey in one batch. */
export class FleetModel {
  /** What to survey the fleet in. */
  readonly space: Space;
  private readonly model: Model;

  private constructor(model: Model) {
    this.space = spaceOf(model, "the model");
    this.model = model;
  }

  /** From an imported model file. Refuses a misfit by name. */
  static from(document: unknown): FleetModel {
    try {
      return new FleetModel(parseModel(document));
    } catch (error) {
      const { file = "model.json" } = (document ?? {}) as { file?: string };
      throw new InputError(`${file}: ${messageOf(error)}`, { cause: error });
    }
  }

  /** The same sizes and normalisation, with the weights that training starts from. */
  untrained(seed: number): FleetModel {
    const { layers } = randomModel(this.model, hiddenSizes(this.model), seed);
    return new FleetModel({ ...this.model, layers });
  }

  /** Each row's likeliest allowed action. */
  best(turn: Turn<string>, { features, masks }: FleetSurvey): Uint8Array {
    return this.policy(turn).best(features, masks);
  }

  /** For each row, the chance of every action: 0 for a masked one. */
  probabilities(turn: Turn<string>, { features, masks }: FleetSurvey): Float32Array {
    return this.policy(turn).probabilities(features, masks);
  }

  private policy(turn: Turn<string>): Policy {
    return new Policy(this.model, signatureOf(this.space), turn);
  }
}
