import type { Arrival, Ship, Tactics } from "halyard/halite2";
import { hasBystanders } from "../diplomacy.js";
import type { Job } from "../jobs/assignment.js";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { type Foresight, likelyReplies } from "./replies.js";

/** The budget of a turn is that of so many ships. Larger battles share it. */
const SHIPS_AT_FULL_BUDGET = 50;
/** A smaller fleet shares out the budget of so many, since each of its fights matters more. */
const FEWEST_BUDGETS = 12;

export type Jobs = ReadonlyMap<Ship | Arrival, Job>;

export function workTactics(
  turn: ChampionTurn,
  foresight: Foresight,
  jobs: Jobs,
  replyCount: number,
): Tactics {
  const { caution, pull, guardPull, hiderWorth } = turn.parameters;
  return {
    replies: likelyReplies(turn, foresight, replyCount - 1),
    caution,
    pull: (ship: Ship): number => (jobs.get(ship)?.kind === "guard" ? guardPull : pull),
    worth: (ship: Ship | Arrival): number =>
      jobs.get(ship)?.kind === "hide" ? hiderWorth : worthOf(turn, ship),
  };
}

export function worthOf(turn: ChampionTurn, ship: Ship | Arrival): number {
  const { minerWorth, enemyWorth, enemyMinerWorth, restraint } = turn.parameters;
  const isMiner = "planet" in ship && ship.planet !== null;
  if (ship.owner === turn.me) return isMiner ? minerWorth : 1;
  return (isMiner ? enemyMinerWorth : enemyWorth) * (hasBystanders(turn) ? 1 - restraint : 1);
}

/** `trials` is for each ship. */
export function search(turn: ChampionTurn, spawns: readonly Spawn[], tactics: Tactics, trials: number): void {
  const { cohesion, killShare } = turn.parameters;
  turn.fight({
    ...tactics,
    trials: trials * Math.max(FEWEST_BUDGETS / turn.myShips.length, 1),
    maxTrials: trials * SHIPS_AT_FULL_BUDGET,
    cohesion,
    killShare,
    arrivals: spawns.filter(({ turns }: Spawn): boolean => turns === 1),
  });
}

/** Undoes a search, since the next would take its retreats for the way to the goals. */
export function renewGoals(turn: ChampionTurn): void {
  for (const ship of turn.myShips) {
    const order = turn.orderOf(ship);
    if (order?.kind === "moveTo") turn.moveTo(ship, order.goal);
  }
}
