import { InputError } from "../../core/errors.js";
import type { SeatOutcome } from "../pool/job.js";
import { placesOf, pointsAgainst } from "./placings.js";

/** What one seat of a game takes from another, from 0 to 1. */
export type Scoring = (seats: readonly SeatOutcome[], own: number, rival: number) => number;

/** A lead of a tenth counts as 64%, and twice as much as 98%, so that a rout is worth little more than a safe win. */
const STEEPNESS = 6;
/** The result keeps a share, since the side with more units can still lose, as at an Ants hill. */
const RESULT_SHARE = 1 / 3;

export function byResult(seats: readonly SeatOutcome[], own: number, rival: number): number {
  const places = placesOf(seats);
  return pointsAgainst(places[own], places[rival]);
}

/** The result, blended with the Pythagorean expectation of the two seats' scores or units. */
export function byMargin(seats: readonly SeatOutcome[], own: number, rival: number): number {
  const result = byResult(seats, own, rival);
  if (seats[own].ejected !== null || seats[rival].ejected !== null) return result;
  const [ours, theirs] = [seats[own], seats[rival]].map(amountOf);
  if (ours === 0 && theirs === 0) return result;
  const lead = (ours - theirs) / (Math.abs(ours) + Math.abs(theirs));
  const [ahead, behind] = [(1 + lead) ** STEEPNESS, (1 - lead) ** STEEPNESS];
  return RESULT_SHARE * result + ((1 - RESULT_SHARE) * ahead) / (ahead + behind);
}

function amountOf({ score, units }: SeatOutcome): number {
  const amount = score ?? units;
  if (amount === undefined) throw new InputError("--margin needs scores, and the referee gave only ranks");
  return amount;
}
