import { approachPoint, defineBot, type Ship } from "halyard/halite2";
import { assign, type Job } from "./assignment.js";
import { fight } from "./combat.js";
import { defenceOffers } from "./defence.js";
import { desertionOffers, hide } from "./desertion.js";
import { planOpening } from "./opening.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { raidOffers } from "./raids.js";
import { Forecaster } from "./replies.js";
import { findRush, meetRush } from "./rush.js";
import { settle, settlingOffers } from "./settling.js";
import { predictSpawns, type Spawn } from "./spawns.js";

const SPAWN_HORIZON = 12;

interface Memory {
  readonly forecaster: Forecaster;
  readonly opening: Map<number, number>;
}

export default defineBot({
  name: "champion",
  parameters,
  rehearse: true,
  setup: (turn: ChampionTurn): Memory => ({
    forecaster: new Forecaster(turn.playerCount),
    opening: planOpening(turn),
  }),
  play(turn: ChampionTurn, { forecaster, opening }: Memory): void {
    if (turn.myShips.length === 0 || turn.enemyShips.length === 0) return;
    forecaster.observe(turn);
    const spawns = predictSpawns(turn, SPAWN_HORIZON);
    const { reserve, target } = findRush(turn, spawns, forecaster.courseOf);
    if (target !== null) {
      opening.clear();
      meetRush(turn, target);
      fight(turn, new Map(), spawns, forecaster.replies(turn, true), true);
    } else
      fight(turn, employ(turn, spawns, opening, reserve), spawns, forecaster.replies(turn, false), false);
  },
});

function employ(
  turn: ChampionTurn,
  spawns: readonly Spawn[],
  opening: Map<number, number>,
  reserve: number,
): Map<Ship, Job> {
  const ships = turn.myShips.filter(({ canMove }: Ship): boolean => canMove);
  const jobs = assign([
    ...settlingOffers(turn, opening),
    ...defenceOffers(turn),
    ...raidOffers(turn, ships),
    ...desertionOffers(turn, ships),
  ]);
  let spare = ships.length - reserve;
  for (const [ship, job] of jobs) {
    if (job.kind === "settle") spare -= Number(settle(turn, ship, job.planet, spawns, spare > 0));
    else if (job.kind === "guard") turn.moveTo(ship, job.post);
    else if (job.kind === "hide") hide(turn, ship);
    else turn.moveTo(ship, approachPoint(ship, job.target, turn.parameters.raidGap));
  }
  return jobs;
}
