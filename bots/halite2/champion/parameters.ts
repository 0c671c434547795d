import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/halite2";

export const parameters = {
  // The budget.

  /** Multiplies the work of the whole search. */
  effort: { value: 1, min: 1, max: 100, integer: true, fixed: true },
  /** Plans tried for each ship in a fight. */
  trials: { value: 100, min: 0, max: 2000, integer: true, fixed: true },
  /** Enemy replies that each plan is played against. */
  replyCount: { value: 32, min: 2, max: 128, integer: true, fixed: true },
  /** How often each rival's turn is searched, to guess its plan. */
  guesses: { value: 3, min: 0, max: 32, integer: true, fixed: true },
  /** The share of `trials`, and of `replyCount`, that goes into one guess. */
  guessShare: { value: 0.375, min: 0.05, max: 1, fixed: true },
  /** Above 0, fights are searched with more effort for up to this share of the turn's time. */
  clock: { value: 0, min: 0, max: 0.9, fixed: true },

  // Fights. Scores are in ships.

  /** From 0, the mean over the replies, to 1, the worst. */
  caution: { value: 0.081, min: 0, max: 0.3 },
  /** The reward for ending a turn among friends. */
  cohesion: { value: 0, min: 0, max: 0.06 },
  /** The share of a ship's worth that goes only when it dies. */
  killShare: { value: 0.59, min: 0.1, max: 0.9 },
  /** The cost of each unit of distance from the goal; for guards, from the post. */
  pull: { value: 0.008, min: 0, max: 0.012 },
  guardPull: { value: 0.0052, min: 0, max: 0.02 },
  /** What ships are worth beside one of ours that can fire. Miners are docked ships. */
  enemyWorth: { value: 0.94, min: 0.6, max: 1.6 },
  minerWorth: { value: 1.2, min: 0.5, max: 2.2 },
  enemyMinerWorth: { value: 0.97, min: 0.5, max: 2.2 },
  /** A ship in hiding is what keeps us in the game. */
  hiderWorth: { value: 10, min: 1, max: 30 },
  /** How much less a kill is worth while a third player looks on. */
  restraint: { value: 0.33, min: -0.3, max: 0.6 },
  /** The weight of an all-out charge, beside 11 for all the sampled replies. */
  chargeWeight: { value: 0.55, min: 0, max: 4 },
  /** The same in a stand-off, for each wait for a lone ship to overreach. */
  lurkWeight: { value: 0.77, min: 0, max: 3 },
  /** Ships act together, but not in step: in a reply, their samples are shuffled over this share of the list. */
  replyJitter: { value: 0.12, min: 0, max: 0.7 },
  /** Before a player's moves are seen, each level of guesses is trusted this far, as if by so many moves. */
  guessTrust: { value: 0.15, min: 0.01, max: 0.6 },
  trustMoves: { value: 30, min: 5, max: 200 },
  /** The most of the replies that guesses may fill. */
  mostGuessed: { value: 0.7, min: 0, max: 0.9 },
  /** The inverse temperature of the opponent model, and its AdaGrad's rate and first sum of squares. */
  sharpness: { value: 1, min: 0.3, max: 1.8 },
  learningRate: { value: 0.07, min: 0, max: 0.6 },
  initialAccumulator: { value: 1, min: 0.5, max: 20 },

  // Jobs. Costs are in units of distance, and `crowd` values are for four players.

  /** How much nearer a planet seems for each spot, and for being ours. */
  spotPreference: { value: 5, min: 0, max: 10 },
  ownPreference: { value: 1.6, min: -15, max: 30 },
  /** The spots of a planet that seems neither nearer nor further. */
  usualSpots: { value: 3, min: 0, max: 6 },
  /** How much nearer it seems to a damaged ship, which mines as well as a whole ship. */
  woundedPreference: { value: 45, min: -10, max: 60 },
  /** How much further a planet seems for each unit that it is nearer to an enemy. */
  frontAversion: { value: 0.045, min: -0.4, max: 0.6 },
  crowdFrontAversion: { value: -0.021, min: -0.4, max: 0.6 },
  /** An enemy further from a planet than this makes no difference. */
  frontDepth: { value: 80, min: 30, max: 140 },
  /** For each unit that a planet is nearer the centre: its appeal in a duel, and its cost in a crowd. */
  centrePreference: { value: 0.062, min: -0.2, max: 0.5 },
  outerPreference: { value: 0.1, min: 0, max: 1.2 },
  /** How much further a free planet seems for each enemy within `contestRadius`, since a settler would only wait there. */
  contestCost: { value: 8, min: 0, max: 30 },
  contestRadius: { value: 30, min: 10, max: 60 },
  /** To dock, a ship needs a defender for each enemy this near, at most `dockSlack` further off. */
  dockHorizon: { value: 50, min: 20, max: 100 },
  dockSlack: { value: 8, min: -20, max: 30 },
  /** No ship docks with an enemy this near. */
  dockClearance: { value: 8.6, min: 0, max: 24 },
  /** An enemy this near a miner is a raider. */
  guardRadius: { value: 31, min: 10, max: 70 },
  /** The cost of a guard's job, which rises with the raider's distance and for a second guard. */
  guardBias: { value: -57, min: -100, max: 0 },
  guardUrgency: { value: 0.98, min: 0, max: 2 },
  secondGuardBias: { value: 30, min: 0, max: 100 },
  /** What each companion within `groupRadius` adds to a raider's second guard, or a group would tie up twice its number. */
  groupGuardCost: { value: 16, min: 0, max: 40 },
  groupRadius: { value: 10, min: 3, max: 20 },
  /** How far along the way from miner to raider a guard stands. */
  guardShare: { value: 0.5, min: 0, max: 1 },
  /** The cost of a raid on a planet, beside the way there. */
  raidBias: { value: -34, min: -90, max: 20 },
  crowdRaidBias: { value: 18, min: -50, max: 70 },
  /** A lone raider draws off defenders, so the first is cheaper. */
  firstRaiderBonus: { value: 40, min: 0, max: 70 },
  /** What each defender adds to a raid's cost. */
  defenderAversion: { value: 0.99, min: -3, max: 10 },
  /** Defenders count within this distance of the planet, up to a limit, or a front would never be attacked. */
  defenderRadius: { value: 25, min: 5, max: 50 },
  mostDefenders: { value: 8, min: 1, max: 20, integer: true },
  /** In a crowd, the cost of raiding a fleet that is e times ours. */
  weakPreference: { value: 20, min: -30, max: 90 },
  /** How far off a target's hull an attacker's goal lies. */
  raidGap: { value: 1.2, min: 0.5, max: 5 },
  /** The cost of chasing an enemy that can fire. */
  huntBias: { value: 62, min: 0, max: 120 },
  crowdHuntBias: { value: 39, min: 0, max: 140 },
  /** All hide when our fleet is below this share of the largest, and one at twice that. */
  desertionShare: { value: 0.2, min: 0, max: 0.5 },
  /** Before any fleet is this large, a game can still turn. */
  desertionFleet: { value: 20, min: 5, max: 60, integer: true },
  /** How far ahead a hiding ship looks, and the distance beyond which all hunters are alike. */
  hideStride: { value: 20, min: 7, max: 40 },
  hideRange: { value: 70, min: 20, max: 120 },
  /** The danger of an enemy planet, which builds hunters, beside 100 for a ship. */
  hidePlanetDanger: { value: 20, min: 0, max: 100 },

  // The opening.

  /** What a docked ship adds to the ships built, at the end of a simulated opening. */
  openingMinerWorth: { value: 0.62, min: 0, max: 2 },
  /** Its length. A ship that would start to produce `openingFade` turns after the end counts for nothing. */
  openingTurns: { value: 55, min: 25, max: 90, integer: true },
  openingFade: { value: 20, min: 5, max: 40 },
  /** The cost of the planet that it chose for a ship, which should be below that of any other. */
  plannedCost: { value: -30, min: -80, max: 0 },
  /** The share of a planet written off for each enemy ship that is as near to it as we are. */
  contestFear: { value: 0.03, min: 0, max: 0.2 },
  crowdContestFear: { value: 0.11, min: 0, max: 0.3 },
  /** A planet that is this much nearer to us than to the enemy is not contested. */
  contestLead: { value: 60, min: 20, max: 120 },
  /** The share of an opening written off for docking within reach of a rush. */
  openingRushFear: { value: 0.07, min: 0, max: 0.8 },
  /** That reach: from further off, an enemy cannot arrive before we have built a ship and undocked. */
  rushRange: { value: 110, min: 60, max: 160 },
  /** The same for each further planet; and on a map where the enemy starts within that reach. */
  openingSplitCost: { value: 0.043, min: 0, max: 0.2 },
  closeSplitCost: { value: 0.23, min: 0, max: 0.6 },
  /** Enemies that close in from this near keep ships from docking, and from this near undock them. */
  rushHorizon: { value: 85, min: 40, max: 140 },
  undockHorizon: { value: 64, min: 20, max: 90 },
  /** Ships that are kept from docking wait at their planets until the enemy is this near, and then gather. */
  evadeHorizon: { value: 55, min: 20, max: 140 },
  /** The ships kept back can take this many times the volleys that the rushers can. */
  reserveMargin: { value: 1.4, min: 0, max: 3 },
  /** To close in is to come at this share of full thrust, or to be within `rushAlarm` at all. */
  rushSpeed: { value: 0.8, min: 0.3, max: 1 },
  rushAlarm: { value: 40, min: 13, max: 70 },
  /** With more ships than this on either side, losing a few no longer loses the game. */
  smallFleet: { value: 5, min: 3, max: 9, integer: true },
  /** Miners stay for a ship that is built this many turns before the rush arrives. */
  undockLead: { value: 2, min: -2, max: 6 },
  /** Whatever that lead, they spend at most this many turns docked under fire for it. */
  mostExposure: { value: 5.9, min: 0, max: 9 },
  /** The first ships attack an enemy that docks this near. */
  punishRadius: { value: 75, min: 0, max: 130 },
  /** From this turn on, a level stand-off is attacked, since it would end in a coin toss. */
  patience: { value: 30, min: 0, max: 300, integer: true },
  /** `caution` and `pull` in a rush, and while evading one. */
  rushCaution: { value: 0.26, min: 0, max: 1 },
  rushPull: { value: 0.0078, min: 0, max: 0.03 },
  evadeCaution: { value: 0.9, min: 0, max: 1 },
  evadePull: { value: 0.02, min: 0, max: 0.1 },
  /** The same for an attacker in a duel without miners, which has time to wait for a mistake. */
  probeCaution: { value: 0.6, min: 0, max: 1 },
  probePull: { value: 0.002, min: 0, max: 0.03 },
  /** They turn into those of a rush over the last so many turns of the game. */
  urgentTurns: { value: 150, min: 20, max: 300, integer: true },
  /** Evading ships seek this much room from planets, and `edgeMargin` more from an edge, the worse trap. */
  ampleRoom: { value: 15, min: 5, max: 40 },
  edgeMargin: { value: 20, min: 0, max: 40 },
  /** In units of room: each unit of distance inside the enemy's reach. */
  evadeDangerCost: { value: 5, min: 0, max: 15 },
} satisfies ParameterTable;

export type ChampionTurn = Turn<keyof typeof parameters>;
