import type { Arrival, Reply, Ship } from "halyard/halite2";
import type { Job } from "./assignment.js";
import { hasBystanders } from "./diplomacy.js";
import type { ChampionTurn } from "./parameters.js";
import type { Rush } from "./rush.js";
import type { Spawn } from "./spawns.js";

const FUGITIVE_WORTH = 10;

export function fight(
  turn: ChampionTurn,
  jobs: ReadonlyMap<Ship, Job>,
  spawns: readonly Spawn[],
  replies: readonly Reply[],
  stance: Rush["stance"],
): void {
  const { trials, caution, cohesion, killShare, pull, guardPull, enemyWorth, minerWorth, enemyMinerWorth } =
    turn.parameters;
  const arrivals = spawns.filter(({ turns }: Spawn): boolean => turns === 1);
  const zeal = hasBystanders(turn) ? 1 - turn.parameters.restraint : 1;
  const isHiding = (ship: Ship | Arrival): boolean => jobs.get(ship as Ship)?.kind === "hide";
  turn.fight({
    replies,
    trials: trials * Math.max(1, 12 / turn.myShips.length),
    maxTrials: 60 * trials,
    caution: stance === "evade" ? turn.parameters.rushCaution : stance === "settle" ? caution : turn.parameters.attackCaution,
    cohesion,
    killShare,
    arrivals,
    pull: (ship: Ship): number => (stance === "evade" ? turn.parameters.evadePull : jobs.get(ship)?.kind === "guard" ? guardPull : pull),
    worth(ship: Ship | Arrival): number {
      const isMiner = "planet" in ship && ship.planet !== null;
      if (ship.owner === turn.me) return isHiding(ship) ? FUGITIVE_WORTH : isMiner ? minerWorth : 1;
      return zeal * (isMiner ? enemyMinerWorth : enemyWorth);
    },
  });
}
