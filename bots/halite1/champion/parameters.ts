import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/halite1";

export const parameters = {
  // The budget.

  /** Changes tried for each piece in a fight. The searches in the opponents' place grow with it. */
  sweeps: { value: 60, min: 0, max: 1000, integer: true, fixed: true },
  /** Openings played out before the game. */
  openings: { value: 200, min: 0, max: 5000, integer: true, fixed: true },
  /** Above 0, fights are searched with larger budgets for up to this share of the turn's time. */
  clock: { value: 0, min: 0, max: 0.9, fixed: true },

  // The opening.

  /** It looks at land that costs us up to this many times what it costs another player to reach. */
  trespass: { value: 1.15, min: 0.8, max: 2 },
  /** It ends when a plain opening would hold this share of that land. */
  openingShare: { value: 0.45, min: 0.1, max: 0.7 },
  /** What a square costs to cross beside its strength, in that reckoning. */
  crossingCost: { value: 30, min: 1, max: 100 },
  /** A unit of production at its end is worth this much strength. */
  productionWorth: { value: 25, min: 5, max: 60 },
  /** With an enemy this near, the land beyond our share is no longer ignored. */
  openingAlarm: { value: 3, min: 1, max: 8, integer: true },

  // Prices. A price is the logarithm of strength spent for each unit of production won.

  /** How much each square of a tunnel counts beside the one before. */
  carry: { value: 0.851, min: 0.5, max: 1 },
  /** How many squares the one at the end of a tunnel stands for, since rich ground comes in patches. */
  breadth: { value: 3.9, min: 1, max: 20 },
  /** Added to a square's cost for the moves that take it: outright, and in turns of its production. */
  toll: { value: 0.52, min: 0, max: 40 },
  delay: { value: 0.48, min: 0, max: 12 },
  /** How much less land beside an enemy is worth, fading to nothing at `warinessDepth` steps. */
  wariness: { value: 0.1, min: 0, max: 0.7 },
  warinessDepth: { value: 8, min: 2, max: 16, integer: true },
  /** What a step through our land adds to a price, and how much of that depends on the production lost. */
  stepCost: { value: 0.1, min: 0.01, max: 0.25 },
  laneCost: { value: 0.46, min: 0, max: 0.9 },

  // Moving. Ripeness is strength in turns of the square's production.

  /** How much dearer than its best a target may be that a piece helps to take. */
  regret: { value: 0.083, min: 0, max: 1 },
  /** How far a target gathers from, and how ripe a piece must be to start the wave. */
  reach: { value: 6, min: 1, max: 12, integer: true },
  gatherRipeness: { value: 0.99, min: 0, max: 8 },
  /** The ripeness at which a piece sets out, and its growth for each step ahead, each thousand squares held, and war. */
  ripeness: { value: 4.9, min: 2, max: 14 },
  tripRipeness: { value: 0.2, min: 0, max: 1 },
  empireRipeness: { value: 2.3, min: 0, max: 15 },
  warRipeness: { value: 0.57, min: -2, max: 6 },
  /** The share of a step's cost that a piece gives up to sweep a full square along. */
  merging: { value: 1.4, min: 0, max: 3 },

  // War.

  /** The price of a front, how much it follows the price of land, and how much lower it is for a tiny colony. */
  warPrice: { value: 1.34, min: 0.5, max: 2.5 },
  warDearness: { value: 0.13, min: 0, max: 1.3 },
  panic: { value: 0.38, min: 0, max: 2 },
  /** The territory at which half of `panic` is left. */
  panicTerritory: { value: 25, min: 5, max: 100 },
  /** How far through gaps an enemy still counts as being at war with us. */
  frontDepth: { value: 8, min: 2, max: 16, integer: true },
  /** What the walk to a front adds, for each unit of its price and of that squared. */
  warStep: { value: 1.3, min: 0.2, max: 2 },
  warFading: { value: 0.3, min: 0, max: 1.2 },
  /** How much shorter that walk seems to rich ground, and to where we are outnumbered. */
  warRichness: { value: 0.3, min: -0.2, max: 1 },
  warThreat: { value: 0.42, min: -0.5, max: 1.2 },
  /** The decay of the influence maps that measure both. */
  influenceDecay: { value: 0.95, min: 0.7, max: 0.99 },
  /** Added to both sides' influence, so that a few stray pieces do not make a front look lopsided. */
  threatDamping: { value: 200, min: 10, max: 800 },
  /** What an enemy square behind a wall costs: outright, and for each unit of its strength. */
  breachCost: { value: 150, min: 0, max: 250 },
  breachRisk: { value: 0.16, min: 0, max: 2 },

  // Fights. Scores are in units of our strength.

  /** The gain of a step towards the goal, for each unit of strength. */
  pull: { value: 0.025, min: 0, max: 0.25 },
  /** How much more that is where we outnumber the enemy, and less where we do not. */
  boldness: { value: 0.046, min: -0.1, max: 0.25 },
  /** The gain of keeping to the economy's plan, likewise. */
  commitment: { value: 0.032, min: 0, max: 0.6 },
  /** A piece this many steps from an enemy follows the search and not the plan. */
  frontReach: { value: 3, min: 1, max: 6, integer: true },
  damageWorth: { value: 1.24, min: 0.8, max: 1.8 },
  /** The worth of a square held, and of one cleared, in turns of its production, and outright. */
  holdWorth: { value: 2, min: 0, max: 5 },
  clearWorth: { value: 0.99, min: 0, max: 5 },
  squareWorth: { value: 1.8, min: 0, max: 12 },
  /** What that gains by the last turn, when a square is worth more than any piece. */
  finalWorth: { value: 400, min: 0, max: 800 },
  /** The share of a neutral square's strength that counts as well spent, when no plan asked for it. */
  investment: { value: 1.2, min: 0, max: 1.6 },
  /** The opponent model's AdaGrad rate, and the inverse temperature of its forecast. */
  learningRate: { value: 0.24, min: 0, max: 0.8 },
  sharpness: { value: 1.1, min: 0.4, max: 1.6 },
  /** The likelihood of a move that explains the next board only in part, beside 1 for one that explains it. */
  remainderLikelihood: { value: 0.05, min: 0.001, max: 0.5 },

  // Three or more players.

  /** A wall is broken against a neighbour with this share of our strength. */
  preyShare: { value: 0.4, min: 0, max: 1.5 },
  /** Or against the weakest, once this many turns of production lie idle. */
  hoard: { value: 25, min: 8, max: 80 },
  /** How much of the strength of a neighbour's foes counts as its own, in both choices. */
  entanglement: { value: 1, min: 0, max: 2 },
  /** No wall is broken to a square this near to a player who is left in peace. */
  clearance: { value: 5, min: 0, max: 8, integer: true },
  /** In peace we keep this share of a neighbour's strength, times our territory over its own, from 1 to the spread. */
  reserveShare: { value: 0.5, min: 0, max: 1 },
  reserveSpread: { value: 6, min: 1, max: 10 },
  /** How much less damage is worth while a third player looks on. */
  restraint: { value: 0.1, min: 0, max: 0.4 },
  /** Turns before the limit at which territory starts to count for more than production, and walls open. */
  harvestTurns: { value: 40, min: 10, max: 100 },
  grabTurns: { value: 8, min: 1, max: 30 },
} satisfies ParameterTable;

export type ChampionTurn = Turn<keyof typeof parameters>;
export type Parameters = ChampionTurn["parameters"];
