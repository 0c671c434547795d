import type { Field, MyAnt, Pair, Step } from "halyard/ants";
import type { Situation } from "../situation.js";
import { STEPS } from "../steps.js";

export interface Assignment {
  readonly ant: MyAnt;
  readonly job: string;
  readonly goal: number;
  /** By step, what it would gain, in ants. */
  readonly gains: Float64Array;
}

/** Who does what in this turn. Each job takes its ants from those that are still free. */
export class Dispatcher {
  readonly assignments: Assignment[] = [];
  private readonly situation: Situation;
  private readonly idle: Set<MyAnt>;

  constructor(situation: Situation) {
    this.situation = situation;
    this.idle = new Set(situation.turn.myAnts);
  }

  free(): MyAnt[] {
    return [...this.idle];
  }

  isFree(ant: MyAnt): boolean {
    return this.idle.has(ant);
  }

  /** Sends an ant down a field, until it is within `enough` of the goal. */
  follow(job: string, ant: MyAnt, goal: number, field: Field, pull: number, enough: number = 0): void {
    const { grid } = this.situation.turn;
    const here = Math.max(enough, field.distance(ant.square));
    this.assign(job, ant, goal, (step: Step): number => {
      const progress = here - Math.max(enough, field.distance(grid.neighbour(ant.square, step)));
      return pull * Math.max(-1, Math.min(1, progress || 0));
    });
  }

  /** Sends each ant along a shortest walk to its goal. */
  send(job: string, ants: readonly MyAnt[], goals: readonly number[], pull: number): void {
    const { turn, water } = this.situation;
    const { steps } = turn.grid.routes(turn.squaresOf(ants), goals, { blocked: water });
    ants.forEach((ant: MyAnt, index: number): void => {
      this.assign(job, ant, goals[index], (step: Step): number => {
        if (step === 0) return 0;
        return (steps[index] >> step) & 1 ? pull : -pull;
      });
    });
  }

  /** Sends one free ant to each goal that has one within the limit, nearest pairs first. */
  sendNearest(job: string, goals: readonly number[], limit: number, pull: number): void {
    const { turn, water } = this.situation;
    const free = this.free();
    const pairs = turn.grid.assign(turn.squaresOf(free), goals, { blocked: water, limit });
    const ants = pairs.map(({ seeker }: Pair): MyAnt => free[seeker]);
    const targets = pairs.map(({ target }: Pair): number => goals[target]);
    this.send(job, ants, targets, pull);
  }

  private assign(job: string, ant: MyAnt, goal: number, gainOf: (step: Step) => number): void {
    this.idle.delete(ant);
    const gains = new Float64Array(STEPS.length);
    for (const step of STEPS) gains[step] = gainOf(step);
    this.assignments.push({ ant, job, goal, gains });
  }
}
