import type { Point, Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { planOpening, STARTING_FLEET } from "./plan.js";
import { findRedoubt, holdRedoubt, type Redoubt } from "./redoubt.js";
import { findRush, type Rush } from "./rush.js";
import { meetRush } from "./stand-off.js";
import { Tally } from "./tally.js";

/** Looks after the first ships, whose first fight can decide the game. */
export class Opening {
  /** A planet's id by a starting ship's id. */
  readonly plan: Map<number, number>;
  private readonly tally: Tally;
  private redoubt: Redoubt | null = null;

  constructor(setup: ChampionTurn) {
    this.plan = planOpening(setup);
    this.tally = new Tally(setup.playerCount);
  }

  /** Gives every ship its order, unless the stance is to settle. */
  lead(
    turn: ChampionTurn,
    spawns: readonly Spawn[],
    courseOf: (ship: Ship) => Point,
  ): Rush | { readonly stance: "entrench" } {
    this.tally.observe(turn);
    const rush = findRush(turn, spawns, courseOf, this.tally);
    if (rush.stance !== "settle") this.plan.clear();
    if (rush.stance === "evade" && !this.tally.hasBuiltMore(turn, rush.enemy.owner))
      this.redoubt ??= findRedoubt(turn, rush.enemy);
    // A ship built or lost ends the race.
    if (this.redoubt !== null && turn.myShips.length === STARTING_FLEET && holdRedoubt(turn, this.redoubt))
      return { stance: "entrench" };
    this.redoubt = null;
    if (rush.stance !== "settle") meetRush(turn, rush);
    return rush;
  }
}
