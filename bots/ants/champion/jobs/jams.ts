import type { MyAnt } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";
import { STEPS } from "../steps.js";

/** A marcher is stuck if this many turns have taken it no more than a step. */
const STUCK_TURNS = 3;

/** Remembers where marchers have been stuck, so that the next go another way. */
export class Jams {
  /** A layer: how many turns marchers have lately lost on each square and beside it. */
  readonly delays: Float64Array;
  /** By marcher: its squares on the last few turns, oldest first. */
  private trails: Map<MyAnt, number[]> = new Map();

  constructor({ grid }: ChampionTurn) {
    this.delays = new Float64Array(grid.area);
  }

  update(turn: ChampionTurn, marchers: readonly MyAnt[]): void {
    const { delays } = this;
    const { jamTurns, jamDelay, jamSideDelay } = turn.parameters;
    const kept = 1 - 1 / jamTurns;
    for (let square = 0; square < delays.length; square++) delays[square] *= kept;
    const trails: Map<MyAnt, number[]> = new Map();
    for (const ant of marchers) {
      const trail = this.trails.get(ant) ?? [];
      trails.set(ant, [...trail, ant.square].slice(-STUCK_TURNS));
      if (trail.length < STUCK_TURNS || turn.distance(ant, trail[0]) > 1) continue;
      for (const step of STEPS)
        delays[turn.grid.neighbour(ant.square, step)] += step === 0 ? jamDelay : jamSideDelay;
    }
    this.trails = trails;
  }
}
