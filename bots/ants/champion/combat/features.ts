import { MoveModel } from "halyard";
import type { Step } from "halyard/ants";
import weights from "../model.json" with { type: "json" };

/** One move of an enemy ant, by where it ends. `MOVE_MODEL` names each category's values. */
export interface EnemyMove {
  readonly x: number;
  readonly y: number;
  readonly step: Step;
  readonly end: number;
  /** Orders an ant's moves from timid to bold. */
  readonly aggression: number;
  readonly stays: boolean;
  /** The fight that it could meet at the end, finely and roughly, and roughly where it stands. */
  readonly danger: number;
  readonly risk: number;
  readonly riskHere: number;
  /** Whether an ant of ours is already in range of the end. */
  readonly inRange: boolean;
  readonly hasSafeMove: boolean;
  /** Its side's ants around it, itself included. */
  readonly crowd: number;
  /** Its last move, and how this one turns from that. */
  readonly lastMove: number;
  readonly turning: number;
  /** What it does to the distance from our nearest ant, from food and from our hills. */
  readonly toUs: number;
  readonly toFood: number;
  readonly toOurHill: number;
  readonly nearOurHill: boolean;
  /** Its steps from an enemy hill. */
  readonly fromHome: number;
  readonly entersOccupied: boolean;
}

const NO_YES: readonly string[] = ["no", "yes"];
export const RISKS: readonly string[] = ["safe", "loss", "trade", "win"];
const TRENDS: readonly string[] = ["nearer", "same", "farther"];
/** By its side's lead there, by whether we need to move for the fight, and by the number of our attackers. */
const DANGERS: readonly string[] = ["down2", "down1", "even", "up1", "up2"].flatMap(
  (lead: string): string[] =>
    ["oneInReach", "manyInReach", "oneInRange", "manyInRange"].map(
      (threat: string): string => `${lead}/${threat}`,
    ),
);

export const MOVE_MODEL: MoveModel<EnemyMove> = new MoveModel<EnemyMove>({
  features: [
    "danger",
    ["danger", "crowd"],
    ["danger", "hasSafeMove"],
    ["risk", "riskHere", "stays"],
    ["risk", "lastMove", "stays"],
    ["risk", "toUs", "crowd"],
    ["risk", "toFood"],
    ["risk", "toOurHill", "nearOurHill"],
    ["risk", "turning"],
    ["risk", "entersOccupied"],
    ["risk", "fromHome", "inRange"],
  ],
  categories: {
    stays: NO_YES,
    danger: ["safe", ...DANGERS],
    risk: RISKS,
    riskHere: RISKS,
    inRange: NO_YES,
    hasSafeMove: NO_YES,
    crowd: ["1", "2-4", "5-9", "10+"],
    lastMove: ["unknown", "stayed", "moved"],
    turning: ["other", "straight", "back"],
    toUs: TRENDS,
    toFood: TRENDS,
    toOurHill: TRENDS,
    nearOurHill: NO_YES,
    fromHome: ["0-4", "5-12", "13+"],
    entersOccupied: NO_YES,
  },
  weights,
});
