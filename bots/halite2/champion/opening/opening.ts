import type { Point, Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { type DockSite, dockAtSite, findDockSite } from "./dock-race.js";
import { planOpening, STARTING_FLEET } from "./plan.js";
import { findRush, type Rush } from "./rush.js";
import { meetRush } from "./stand-off.js";
import { TieBreak } from "./tie-break.js";

/** Looks after the first ships, whose first fight can decide the game. */
export class Opening {
  /** A planet's id by a starting ship's id. */
  readonly plan: Map<number, number>;
  private readonly tieBreak: TieBreak;
  private site: DockSite | null = null;

  constructor(setup: ChampionTurn) {
    this.plan = planOpening(setup);
    this.tieBreak = new TieBreak(setup.playerCount);
  }

  /** Gives every ship its order, unless the stance is to settle. */
  lead(
    turn: ChampionTurn,
    spawns: readonly Spawn[],
    courseOf: (ship: Ship) => Point,
  ): Rush | { readonly stance: "race" } {
    this.tieBreak.observe(turn);
    const rush = findRush(turn, spawns, courseOf, this.tieBreak);
    if (rush.stance !== "settle") this.plan.clear();
    if (rush.stance === "evade" && !this.tieBreak.hasBuiltMore(turn, rush.enemy.owner))
      this.site ??= findDockSite(turn, rush.enemy);
    // A ship built or lost ends the race.
    if (this.site !== null && turn.myShips.length === STARTING_FLEET && dockAtSite(turn, this.site))
      return { stance: "race" };
    this.site = null;
    if (rush.stance !== "settle") meetRush(turn, rush);
    return rush;
  }
}
