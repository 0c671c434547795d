import { searchToClock } from "halyard";
import type { Arrival, Ship, Tactics } from "halyard/halite2";
import { hasBystanders } from "../diplomacy.js";
import type { Job } from "../jobs/assignment.js";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import type { Forecaster } from "./forecaster.js";
import { likelyReplies, standOffReplies } from "./replies.js";

/** The budget of a turn is that of so many ships. Larger battles share it. */
const SHIPS_AT_FULL_BUDGET = 50;
/** A smaller fleet shares out the budget of so many, since each of its fights matters more. */
const FEWEST_BUDGETS = 12;
/** Within the limit of `turn.fight`. */
const MOST_TRIALS = 1_000_000;

/** Revises the moves of ships that have jobs. */
export function fightAtWork(
  turn: ChampionTurn,
  forecaster: Forecaster,
  spawns: readonly Spawn[],
  jobs: ReadonlyMap<Ship | Arrival, Job>,
): void {
  const { replyCount, caution, pull, guardPull, hiderWorth } = turn.parameters;
  fight(turn, spawns, {
    replies: likelyReplies(turn, forecaster, replyCount - 1),
    caution,
    pull: (ship: Ship): number => (jobs.get(ship)?.kind === "guard" ? guardPull : pull),
    worth: (ship: Ship | Arrival): number =>
      jobs.get(ship)?.kind === "hide" ? hiderWorth : worthOf(turn, ship),
  });
}

/** Revises the moves of the first ships in a rush. */
export function fightRush(
  turn: ChampionTurn,
  forecaster: Forecaster,
  spawns: readonly Spawn[],
  isEvading: boolean,
): void {
  const { evadeCaution, rushCaution, evadePull, rushPull } = turn.parameters;
  fight(turn, spawns, {
    replies: standOffReplies(turn, forecaster),
    caution: isEvading ? evadeCaution : rushCaution,
    pull: (): number => (isEvading ? evadePull : rushPull),
    worth: (ship: Ship | Arrival): number => worthOf(turn, ship),
  });
}

function fight(turn: ChampionTurn, spawns: readonly Spawn[], tactics: Tactics): void {
  const { trials: budget, clock: share, cohesion, killShare } = turn.parameters;
  searchToClock(turn, { share, budget, maxBudget: MOST_TRIALS }, (trials: number): void => {
    if (trials > budget) renewGoals(turn);
    turn.fight({
      ...tactics,
      trials: trials * Math.max(FEWEST_BUDGETS / turn.myShips.length, 1),
      maxTrials: trials * SHIPS_AT_FULL_BUDGET,
      cohesion,
      killShare,
      arrivals: spawns.filter(({ turns }: Spawn): boolean => turns === 1),
    });
  });
}

/** Undoes a search, since the next would take its retreats for the way to the goals. */
function renewGoals(turn: ChampionTurn): void {
  for (const ship of turn.myShips) {
    const order = turn.orderOf(ship);
    if (order?.kind === "moveTo") turn.moveTo(ship, order.goal);
  }
}

function worthOf(turn: ChampionTurn, ship: Ship | Arrival): number {
  const { minerWorth, enemyWorth, enemyMinerWorth, restraint } = turn.parameters;
  const isMiner = "planet" in ship && ship.planet !== null;
  if (ship.owner === turn.me) return isMiner ? minerWorth : 1;
  return (isMiner ? enemyMinerWorth : enemyWorth) * (hasBystanders(turn) ? 1 - restraint : 1);
}
