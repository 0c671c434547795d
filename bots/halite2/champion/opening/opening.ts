import type { Point, Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { planOpening } from "./plan.js";
import { findRush, type Rush } from "./rush.js";
import { meetRush } from "./stand-off.js";
import { TieBreak } from "./tie-break.js";

/** Looks after the first ships, whose first fight can decide the game. */
export class Opening {
  /** A planet's id by a starting ship's id. */
  plan: Map<number, number>;
  private readonly tieBreak: TieBreak;
  private wasDiverted: boolean = false;

  constructor(setup: ChampionTurn) {
    this.plan = planOpening(setup);
    this.tieBreak = new TieBreak(setup.playerCount);
  }

  /** Gives every ship its order, unless the stance is to settle. */
  lead(turn: ChampionTurn, spawns: readonly Spawn[], courseOf: (ship: Ship) => Point): Rush {
    this.tieBreak.observe(turn);
    const rush = findRush(turn, spawns, courseOf, this.tieBreak);
    if (rush.stance !== "settle") meetRush(turn, rush);
    else if (this.wasDiverted) this.plan = planOpening(turn);
    this.wasDiverted = rush.stance !== "settle";
    return rush;
  }
}
