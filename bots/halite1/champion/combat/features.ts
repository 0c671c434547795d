import { MoveModel } from "halyard";
import weights from "../model.json" with { type: "json" };

/** What a move does. The first three stay on the piece's own land, and the next three enter a gap. */
export const KINDS = [
  "advance",
  "sidestep",
  "retreat",
  "charge",
  "skirt",
  "flee",
  "capture",
  "waste",
] as const;

/** The values at which each bucket but the first begins. */
export const RIPENESS_EDGES: readonly number[] = [0.01, 1.5, 3, 5, 6, 7, 10];
export const SIZE_EDGES: readonly number[] = [15, 40, 100, 200];
export const THREAT_EDGES: readonly number[] = [0.01, 0.4, 1, 2];

/** One move of an enemy piece, by where it ends. `MOVE_MODEL` names each category's values. */
export interface EnemyMove {
  readonly x: number;
  readonly y: number;
  readonly stays: boolean;
  readonly moves: boolean;
  /** The piece's strength: in turns of production, finely and roughly, and outright. */
  readonly ripeness: number;
  readonly roughRipeness: number;
  readonly size: number;
  /** Its steps from our land. */
  readonly range: number;
  /** Gaps beside it. */
  readonly gaps: number;
  /** Our squares on and beside the end, and the most that any step of the piece would meet. */
  readonly contacts: number;
  readonly mostContacts: number;
  /** Whether no other step would meet more of our squares, or of our strength. */
  readonly meetsMostSquares: boolean;
  readonly meetsMostStrength: boolean;
  /** Its friends, at least as strong, that could step onto the end, and that could step beside it. */
  readonly contenders: number;
  readonly nearby: number;
  /** Whether the strongest contender would overflow with it. */
  readonly overflows: boolean;
  /** The most that we could bring in reach of the end, over the piece's strength. */
  readonly threat: number;
  readonly kind: number;
  readonly heading: number;
  /** Its friend on the end. */
  readonly occupant: number;
  /** The end's production, beside that of its own square. */
  readonly production: number;
  /** Whether the piece seems to have come from the other side. */
  readonly keepsCourse: boolean;
  /** Whether our own economy would make the move, in its owner's place. */
  readonly isPlanned: boolean;
  /** The square root of the share of our searches that would make it there, at depths 1 and 2. */
  readonly firstGuess: number;
  readonly secondGuess: number;
}

const NO_YES: readonly string[] = ["no", "yes"];
const UP_TO_FOUR: readonly string[] = ["0", "1", "2", "3", "4"];
const UP_TO_TWO: readonly string[] = ["0", "1", "2+"];

function bucketNames(edges: readonly number[]): string[] {
  return [
    ...edges.map((edge: number, index: number): string => `${edges[index - 1] ?? 0}-${edge}`),
    `${edges.at(-1)}+`,
  ];
}

export const MOVE_MODEL: MoveModel<EnemyMove> = new MoveModel<EnemyMove>({
  features: [
    ["stays", "ripeness", "range"],
    ["stays", "size", "range"],
    ["stays", "gaps", "size"],
    ["stays", "contenders", "overflows", "range"],
    ["stays", "threat", "range"],
    ["stays", "nearby", "range"],
    ["stays", "mostContacts", "roughRipeness"],
    ["stays", "gaps", "threat"],
    ["moves", "kind", "range"],
    ["moves", "kind", "roughRipeness"],
    ["moves", "contacts", "meetsMostSquares", "meetsMostStrength"],
    ["moves", "contenders", "overflows", "heading"],
    ["moves", "threat", "heading"],
    ["moves", "nearby", "heading"],
    ["moves", "occupant", "heading"],
    ["moves", "production", "keepsCourse", "heading"],
    ["isPlanned", "range"],
    "firstGuess",
    ["firstGuess", "range"],
    ["firstGuess", "size"],
    "secondGuess",
    ["secondGuess", "range"],
    ["secondGuess", "size"],
  ],
  categories: {
    ripeness: bucketNames(RIPENESS_EDGES),
    roughRipeness: bucketNames([RIPENESS_EDGES[2], RIPENESS_EDGES[5]]),
    size: bucketNames(SIZE_EDGES),
    range: ["2", "3", "4+"],
    gaps: UP_TO_FOUR,
    contacts: UP_TO_FOUR,
    mostContacts: UP_TO_FOUR,
    meetsMostSquares: NO_YES,
    meetsMostStrength: NO_YES,
    contenders: UP_TO_TWO,
    nearby: UP_TO_TWO,
    overflows: NO_YES,
    threat: bucketNames(THREAT_EDGES),
    kind: KINDS,
    heading: ["towards", "along", "away", "neutral"],
    occupant: ["none", "empty", "weaker", "stronger", "weakerOverflowing", "strongerOverflowing"],
    production: ["less", "same", "more"],
    keepsCourse: NO_YES,
  },
  weights,
});
