import type { Point } from "./annotations.js";

/** The features of each option of one choice, as compressed sparse rows. */
export interface FeatureRows {
  /** Where each option's entries begin, and then where the last one's end. */
  readonly starts: ArrayLike<number>;
  /** For each entry: which feature it is, and its value. */
  readonly indices: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  /** 1, and then the unit's features. A feature has a weight for its product with each, and these stand together. */
  readonly factors: readonly number[];
}

export interface NamedWeights {
  readonly names: readonly string[];
  readonly weights: Readonly<Float64Array>;
}

/** How the weights follow one opponent during a game. */
export interface OnlineLearning {
  readonly learningRate: number;
  /** `adagrad` by default, which slows each weight as it settles. */
  readonly optimiser?: "adagrad" | "sgd";
  /** AdaGrad's first sum of squared gradients, 1 by default. More keeps the early steps smaller. */
  readonly initialAccumulator?: number;
}

/** What `fit` is told of each forecast that a bot makes. */
export interface ForecastReport {
  readonly model: NamedWeights;
  readonly online: OnlineLearning;
  readonly unit: Point;
  /** Where each option ends. */
  readonly moves: readonly Point[];
  readonly rows: FeatureRows;
}

/** Where a unit stood, and where its order led; the same place if it had none. */
export interface RecordedMove {
  readonly from: Point;
  readonly to: Point;
}
