import { defineBot } from "halyard/halite2";
import { fightAtWork, fightRush } from "./combat/fight.js";
import { Forecaster } from "./combat/forecaster.js";
import { Guesses } from "./combat/guesses.js";
import type { Foresight } from "./combat/replies.js";
import { assignJobs } from "./jobs/orders.js";
import { Opening } from "./opening/opening.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { sketchJobs } from "./sketch.js";
import { predictSpawns } from "./spawns.js";

interface Memory extends Foresight {
  readonly opening: Opening;
}

export default defineBot({
  name: "champion",
  parameters,
  rehearse: true,
  setup: (turn: ChampionTurn): Memory => ({
    forecaster: new Forecaster(turn),
    guesses: new Guesses(turn),
    opening: new Opening(turn),
  }),
  play(turn: ChampionTurn, memory: Memory): void {
    const { forecaster, guesses, opening } = memory;
    if (turn.myShips.length === 0) return;
    guesses.observe(forecaster.observe(turn));
    const spawns = predictSpawns(turn);
    const lead = opening.lead(turn, spawns, forecaster.courseOf);
    if (lead.stance === "settle") {
      const jobs = assignJobs(turn, spawns, opening.plan, lead.reserve);
      sketchJobs(turn, jobs);
      fightAtWork(turn, memory, spawns, jobs);
    } else fightRush(turn, memory, spawns, lead.stance === "evade");
  },
});
