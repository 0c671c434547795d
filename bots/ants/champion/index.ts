import { defineBot, type MyAnt } from "halyard/ants";
import { avoidCorners } from "./combat/escape.js";
import { fight } from "./combat/fight.js";
import { Forecaster } from "./combat/forecaster.js";
import { assignJobs } from "./jobs/assign.js";
import { Jams } from "./jobs/jams.js";
import type { Mission } from "./jobs/march.js";
import { MapModel } from "./map/map-model.js";
import { Sightings } from "./map/sightings.js";
import { addSideGains, giveOrders } from "./orders.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { assess } from "./situation.js";

interface Memory {
  readonly map: MapModel;
  readonly sightings: Sightings;
  readonly forecaster: Forecaster;
  readonly missions: WeakMap<MyAnt, Mission>;
  readonly jams: Jams;
}

export default defineBot({
  name: "champion",
  parameters,
  rehearse: true,
  setup: (turn: ChampionTurn): Memory => ({
    map: new MapModel(turn),
    sightings: new Sightings(),
    forecaster: new Forecaster(turn),
    missions: new WeakMap(),
    jams: new Jams(turn),
  }),
  play(turn: ChampionTurn, { map, sightings, forecaster, missions, jams }: Memory): void {
    map.update(turn);
    sightings.update(turn);
    forecaster.observe(turn);
    const situation = assess(turn, map, sightings, forecaster.recklessness);
    const assignments = assignJobs(situation, missions, jams);
    addSideGains(situation, assignments);
    avoidCorners(situation, assignments);
    if (turn.draw.enabled) {
      for (const { ant, goal, job } of assignments) turn.draw.line(ant, turn.place(goal), { layer: job });
    }
    giveOrders(turn, assignments, fight(situation, forecaster, assignments));
  },
});
