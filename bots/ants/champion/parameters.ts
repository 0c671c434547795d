import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/ants";

export const parameters = {
  // The budget.

  /** Changes tried for each ant in a fight. */
  trials: { value: 80, min: 0, max: 1000, integer: true, fixed: true },
  /** Changes to the tours tried for each food. */
  tourTrials: { value: 8, min: 0, max: 1000, integer: true, fixed: true },
  /** Above 0, fights are searched with larger budgets for up to this share of the turn's time. */
  clock: { value: 0, min: 0, max: 0.9, fixed: true },

  // Fights. Values are in ants.

  /** What an enemy is worth dead. */
  enemyWorth: { value: 1.03, min: 0.1, max: 1.3 },
  /** The extra for each food that a trade with it would win, and the most that this adds or takes off. */
  foodWorth: { value: 0.5, min: 0, max: 1.5 },
  foodWorthLimit: { value: 0.7, min: 0, max: 1.5 },
  /** In that race, a hill counts as an ant this many steps farther off, and each step makes a lead less sure. */
  hatchDelay: { value: 5, min: 0, max: 30 },
  tradeBlur: { value: 0.4, min: 0, max: 1.5 },
  /** Taken off for one that has company within this squared radius. */
  groupDiscount: { value: 0.35, min: 0, max: 0.8 },
  groupRadius2: { value: 20, min: 2, max: 64, integer: true },
  /** In place of all that, for a rival whose recklessness is `recklessSpan` or more above `recklessFrom`. */
  recklessWorth: { value: 0.15, min: 0.1, max: 1.3 },
  recklessFrom: { value: 1.15, min: 0.5, max: 3 },
  recklessSpan: { value: 0.15, min: 0.05, max: 1 },
  /** The extra for every 8 ants by which we lead there, beyond `mobLead` and up to `mobLimit`. */
  mobWorth: { value: 0.25, min: 0, max: 1.5 },
  mobLead: { value: 3, min: 0, max: 12 },
  mobLimit: { value: 48, min: 0, max: 80 },
  /** The squared radius in which that lead is counted. */
  mobRadius2: { value: 81, min: 25, max: 150, integer: true },
  /** Taken off while a third player has a hill, since a trade then helps that one. */
  rivalsDiscount: { value: 0.52, min: 0, max: 1 },
  /** The extra for an enemy on our hill, fading to nothing at `alarmRange`. */
  raiderWorth: { value: 0.4, min: 0, max: 4 },
  /** The further extra for one within `breachRange` steps of it. */
  breachWorth: { value: 1.5, min: 0, max: 4 },
  breachRange: { value: 4, min: 1, max: 10, integer: true },
  /** The extra for an enemy on its own hill, fading to nothing at `siegeRange`. */
  guardWorth: { value: 0.15, min: 0, max: 1 },
  siegeRange: { value: 12, min: 2, max: 30 },
  /** The further extra in that range, once we have more than `stormOdds` ants there for each of theirs. */
  stormWorth: { value: 0.5, min: 0, max: 1.5 },
  stormOdds: { value: 1.3, min: 0.5, max: 3 },
  /** And more again, once we have `overrunOdds` for each and one to spare: trades then leave the hill to us. */
  overrunWorth: { value: 0.6, min: 0, max: 1.5 },
  overrunOdds: { value: 1.5, min: 1, max: 3 },
  /** What an outnumbered ant loses with nowhere to flee, and the squares of room at which it loses nothing. */
  cornerLoss: { value: 0.2, min: 0, max: 1 },
  roomWanted: { value: 40, min: 5, max: 80, integer: true },
  /** The turns of flight in which room is counted, for an ant with an enemy within `cornerRange` steps. */
  fleeTurns: { value: 9, min: 3, max: 15, integer: true },
  cornerRange: { value: 8, min: 3, max: 15, integer: true },
  /** The squared radii within which enemies and friends count towards its being outnumbered. */
  pursuerRadius2: { value: 50, min: 17, max: 100, integer: true },
  escortRadius2: { value: 18, min: 2, max: 60, integer: true },
  /** The chance added to an enemy's boldest move, in case the forecast is wrong. */
  doubt: { value: 0.05, min: 0, max: 0.5 },
  /** The chance that an enemy's aggression in a reply has nothing to do with that of the rest. */
  disunity: { value: 0.1, min: 0, max: 1 },
  /** The rate of the opponent model's gradient descent. */
  learningRate: { value: 0.07, min: 0, max: 0.2 },
  /** The likelihood of a move to a square now out of sight, and of one in range of our dead, beside 1 if seen. */
  unseenLikelihood: { value: 0.3, min: 0, max: 1 },
  killerLikelihood: { value: 10, min: 1, max: 30 },

  // The value of one step towards each kind of goal.

  foodPull: { value: 0.08, min: 0.003, max: 0.3 },
  guardPull: { value: 0.05, min: 0.003, max: 0.4 },
  scoutPull: { value: 0.025, min: 0.003, max: 0.1 },
  preyPull: { value: 0.05, min: 0.003, max: 0.2 },
  marchPull: { value: 0.03, min: 0.003, max: 0.2 },
  /** The most that a step gains by winning ground, and the pull of ground that no enemy is near. */
  groundPull: { value: 0.025, min: 0, max: 0.03 },
  elbowRoom: { value: 0.2, min: 0, max: 1 },
  /** The squares that give half of `groundPull`, and the lead in steps at which a border's extra pull halves. */
  groundScale: { value: 10, min: 2, max: 40 },
  borderWidth: { value: 2, min: 0.5, max: 6 },
  /** Food that grows farther than this from an ant is not that ant's to win. */
  claimRange: { value: 16, min: 4, max: 28, integer: true },
  /** The value of a step onto an enemy hill. */
  razeGain: { value: 4, min: 1, max: 10 },
  /** An ant on our hill stops the next from hatching, but it may have to pass there. */
  sittingLoss: { value: 0.04, min: 0, max: 0.2 },
  passingLoss: { value: 0.003, min: 0, max: 0.03 },
  /** For each turn that a square ahead was out of sight. Enough to choose between steps that are otherwise equal. */
  glimpseGain: { value: 3e-5, min: 1e-7, max: 1e-4 },

  // Food and scouting. Ranges are in steps.

  foodRange: { value: 26, min: 8, max: 50, integer: true },
  /** Food is left alone if an enemy is this much nearer to it. */
  foodLead: { value: 8, min: 0, max: 20 },
  /** How much later an ant that is already gathering may arrive, and still spare another the walk. */
  tourSlack: { value: 1, min: 0, max: 12 },
  /** In turns of delay: the cost of each turn that an ant spends on a tour, and of food that the enemy gets. */
  walkCost: { value: 1, min: 0, max: 2 },
  foodStake: { value: 100, min: 20, max: 250 },
  /** How fast the outcome of a race gets less sure, for each turn that it lasts. */
  raceBlur: { value: 0.2, min: 0, max: 1 },
  /** Food that is in no tour is taken to wait this many turns. */
  neglectTurns: { value: 45, min: 15, max: 100 },
  /** The turns for which guessed food is thought to last on the enemy's side. */
  guessTurns: { value: 40, min: 0, max: 100 },
  /** Ground that was never seen counts as out of sight for this many turns. None counts as more. */
  unseenAge: { value: 180, min: 30, max: 300 },
  /** The least that a scout must uncover for each step, in squares times turns out of sight. */
  scoutYield: { value: 40, min: 5, max: 400 },
  /** With several rivals it is this many times as much, which leaves more ants to march. */
  rivalsThrift: { value: 8, min: 1, max: 16 },
  /** Steps added to every trip, so that the nearest scrap of fog does not always win. */
  scoutOverhead: { value: 4, min: 0, max: 20 },
  /** With three or more players: what ground is worth to a scout where an enemy is nearer than we are. */
  foreignShare: { value: 0.5, min: 0, max: 1 },

  // Hills and the front.

  /** An enemy this near one of our hills gets a guard. */
  alarmRange: { value: 9, min: 6, max: 40, integer: true },
  /** An enemy hill draws two ants from this far. */
  raidRange: { value: 6, min: 0, max: 40, integer: true },
  /** A reckless rival's hill draws its garrison's number and `preySquad` more, from within `preyRange`. */
  preySquad: { value: 4, min: 0, max: 12, integer: true },
  preyRange: { value: 60, min: 0, max: 150, integer: true },
  /** A smaller colony cannot spare them. */
  preyColony: { value: 10, min: 0, max: 40, integer: true },
  /** To a march, any other goal is this many steps farther. */
  preyPreference: { value: 40, min: 0, max: 100 },
  /** An enemy within `homeRange` of our hills draws one ant from within `markRange`. */
  homeRange: { value: 45, min: 0, max: 200, integer: true },
  markRange: { value: 14, min: 0, max: 60, integer: true },
  /** Turns for which an enemy that went out of sight is thought to be where it was. */
  memoryTurns: { value: 20, min: 0, max: 80, integer: true },
  /** What a march pays to cross a square, for each enemy that threatens it and each turn lately lost there. */
  threatCost: { value: 0.5, min: 0, max: 3 },
  jamCost: { value: 0.6, min: 0, max: 3 },
  /** The turns that count as lost on a stuck marcher's square, and on each square beside it. */
  jamDelay: { value: 0.5, min: 0, max: 1 },
  jamSideDelay: { value: 0.25, min: 0, max: 1 },
  /** The mean number of turns for which such a loss is remembered. */
  jamTurns: { value: 32, min: 2, max: 100 },
  /** A march goes to an enemy, not a hill, if that is this much nearer; less so for each ant we lack there. */
  frontDetour: { value: 100, min: 0, max: 150 },
  shortageDraw: { value: 5, min: 0, max: 20 },
  /** The ants within this squared radius of an enemy count towards its fight. */
  frontRadius2: { value: 64, min: 17, max: 150, integer: true },
  /** While no enemy hill is known, ground never seen is a goal too, at this many steps more than it is. */
  unseenDetour: { value: 60, min: 0, max: 150 },
  /** The mean number of turns for which an ant behind the front keeps its goal. */
  missionTurns: { value: 12, min: 0, max: 60, integer: true },
  /** It keeps its route too, by heading for the square this many steps along it. */
  waypointRange: { value: 24, min: 12, max: 60, integer: true },
  /** One this near an enemy or that square looks for the best goal afresh on every turn. */
  arrivalRange: { value: 10, min: 0, max: 30, integer: true },
} satisfies ParameterTable<string>;

export type ChampionTurn = Turn<keyof typeof parameters>;
