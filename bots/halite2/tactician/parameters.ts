import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/halite2";

export const parameters = {
  /** With four players, how far a ship will go out of its way for each unit that a planet is from the centre. */
  outerPreference: { value: 0.8, min: 0, max: 3 },
  /** An enemy this near one of our docked ships puts the planet back in the queue. */
  guardRadius: { value: 24, min: 0, max: 60 },
  /** A ship does not dock with an enemy this near, since docked ships cannot shoot. */
  dockingClearance: { value: 16, min: 0, max: 60 },
  /** Friends and enemies within this radius are counted for fight or flight. */
  fightRadius: { value: 14, min: 0, max: 60 },
  /** How far off an enemy's hull an attacker stops. */
  attackGap: { value: 3.5, min: 1, max: 12 },
  /** A four-player game is lost when our fleet is below this share of the largest. */
  desertionShare: { value: 0.2, min: 0, max: 1 },
} satisfies ParameterTable;

export type TacticianTurn = Turn<keyof typeof parameters>;
