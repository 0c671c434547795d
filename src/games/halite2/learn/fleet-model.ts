import type { Space } from "../../../core/learning.js";
import { blamingModel, openPolicy, signatureIn, untrainedPolicy } from "../../../network/load-model.js";
import type { Policy } from "../../../network/policy.js";
import type { Turn } from "../sdk/turn.js";
import { spaceOf } from "./spaces.js";
import type { FleetSurvey } from "./survey.js";

/** A model that fits this game. It chooses for all the rows of a survey in one batch. */
export class FleetModel {
  /** What to survey the fleet in. */
  readonly space: Space;
  private readonly policy: Policy;
  private readonly document: unknown;

  private constructor(policy: Policy, document: unknown) {
    this.space = spaceOf(signatureIn(policy), "the model");
    this.policy = policy;
    this.document = document;
  }

  /** From the JSON of a model file. Refuses a misfit by name. */
  static from(document: unknown): FleetModel {
    return blamingModel(document, (): FleetModel => new FleetModel(openPolicy(document), document));
  }

  /** The same sizes and normalisation, with the weights that training starts from. One from ONNX gets the default sizes. */
  untrained(seed: number): FleetModel {
    return new FleetModel(untrainedPolicy(this.document, seed), this.document);
  }

  /** Each row's likeliest allowed action. */
  best(turn: Turn<string>, { features, masks }: FleetSurvey): Uint8Array {
    return this.policy.best(turn, features, masks);
  }

  /** For each row, the chance of every action: 0 for a masked one. */
  probabilities(turn: Turn<string>, { features, masks }: FleetSurvey): Float32Array {
    return this.policy.probabilities(turn, features, masks);
  }
}
