import { defineBot, type MyAnt } from "halyard/ants";
import { avoidCorners } from "./combat/escape.js";
import { fight } from "./combat/fight.js";
import { Forecaster } from "./combat/forecaster.js";
import { employ } from "./jobs/employ.js";
import type { Mission } from "./jobs/march.js";
import { Atlas } from "./map/atlas.js";
import { Sightings } from "./map/sightings.js";
import { addSideGains, giveOrders } from "./orders.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { assess } from "./situation.js";

interface Memory {
  readonly atlas: Atlas;
  readonly sightings: Sightings;
  readonly forecaster: Forecaster;
  readonly missions: WeakMap<MyAnt, Mission>;
}

export default defineBot({
  name: "champion",
  parameters,
  rehearse: true,
  setup: (turn: ChampionTurn): Memory => ({
    atlas: new Atlas(turn),
    sightings: new Sightings(),
    forecaster: new Forecaster(turn),
    missions: new WeakMap(),
  }),
  play(turn: ChampionTurn, { atlas, sightings, forecaster, missions }: Memory): void {
    atlas.update(turn);
    sightings.update(turn);
    forecaster.observe(turn);
    const situation = assess(turn, atlas, sightings);
    const errands = employ(situation, missions);
    addSideGains(situation, errands);
    avoidCorners(situation, errands);
    if (turn.draw.enabled) {
      for (const { ant, goal, job } of errands) turn.draw.line(ant, turn.place(goal), { layer: job });
    }
    giveOrders(turn, errands, fight(situation, forecaster, errands));
  },
});
