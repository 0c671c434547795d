import { logLikelihood, scoreOf, type Tally } from "./tally.js";

/** H0 says that the gain is `elo0`, and H1 that it is `elo1`. */
export interface Hypotheses {
  readonly elo0: number;
  readonly elo1: number;
  /** The chance of accepting H1 when H0 is true. */
  readonly alpha: number;
  /** The chance of accepting H0 when H1 is true. */
  readonly beta: number;
}

export interface SprtState extends Hypotheses {
  readonly llr: number;
  readonly lowerBound: number;
  readonly upperBound: number;
  readonly accepted: "H0" | "H1" | null;
}

/** The generalised sequential probability ratio test, in logistic Elo, with Wald's bounds. */
export function sprt(tally: Tally, hypotheses: Hypotheses): SprtState {
  const { elo0, elo1, alpha, beta } = hypotheses;
  const llr = logLikelihood(tally, scoreOf(elo1)) - logLikelihood(tally, scoreOf(elo0));
  const lowerBound = Math.log(beta / (1 - alpha));
  const upperBound = Math.log((1 - beta) / alpha);
  const state = { elo0, elo1, alpha, beta, llr, lowerBound, upperBound };
  if (llr >= upperBound) return { ...state, accepted: "H1" };
  return { ...state, accepted: llr <= lowerBound ? "H0" : null };
}
