import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/halite2";

export const parameters = {
  /** With four players, how far a ship will go out of its way for each unit that a planet is from the centre. */
  outerPreference: { value: 0.8, min: 0, max: 3 },
  /** An enemy this near one of our docked ships puts the planet back in the queue. */
  guardRadius: { value: 32, min: 0, max: 60 },
  /** A ship does not dock with an enemy this near, since docked ships cannot shoot. */
  dockingClearance: { value: 22, min: 0, max: 60 },
  /** Enemies within this radius are counted for fight or flight. */
  fightRadius: { value: 15, min: 0, max: 30 },
  /** Friends have to be this near to count in a fight. */
  supportRadius: { value: 8, min: 2, max: 24 },
  /** How much nearer than a planet a docked enemy has to be, for a ship to attack it instead. */
  raidReluctance: { value: 20, min: -40, max: 200 },
  /** Each docking spot makes a planet seem this much nearer. */
  spotPreference: { value: 5, min: 0, max: 12 },
  /** An enemy that is this near to our first ships, and closing, is a rush. */
  rushRadius: { value: 85, min: 0, max: 140 },
  /** Rushed ships gather until the enemy is this near. */
  rallyUntil: { value: 9, min: 0, max: 30 },
  /** Our first ships attack an enemy that docks this near to them. */
  punishRadius: { value: 60, min: 0, max: 120 },
  /** By this turn a rush has been decided, and more waiting only gives the planets away. */
  openingTurns: { value: 30, min: 10, max: 80, integer: true },
  /** What a docked friend counts for in a fight: it cannot shoot, but it shares the damage. */
  dockedWeight: { value: 1, min: 0, max: 2 },
  /** How far off an enemy's hull an attacker stops. */
  attackGap: { value: 4.5, min: 1, max: 12 },
  /** A four-player game is lost when our fleet is below this share of the largest. */
  desertionShare: { value: 0.2, min: 0, max: 1 },
  /** Before the leader has this many ships, a small fleet may only be a slow start. */
  desertionFleet: { value: 25, min: 5, max: 60, integer: true },
} satisfies ParameterTable;

export type TacticianTurn = Turn<keyof typeof parameters>;
