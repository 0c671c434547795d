import { approachPoint, defineBot, type Ship } from "halyard/halite2";
import { assign, type Job } from "./assignment.js";
import { fight } from "./combat.js";
import { defenceOffers } from "./defence.js";
import { desertionOffers, hide } from "./desertion.js";
import { planOpening } from "./opening.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { raidOffers } from "./raids.js";
import { findRedoubt, holdRedoubt, type Redoubt } from "./redoubt.js";
import { Forecaster } from "./replies.js";
import { findRush } from "./rush.js";
import { settle, settlingOffers } from "./settling.js";
import { predictSpawns, type Spawn } from "./spawns.js";
import { meetRush } from "./stand-off.js";
import { Tally } from "./tally.js";

const SPAWN_HORIZON = 12;

interface Memory {
  readonly forecaster: Forecaster;
  redoubt: Redoubt | null;
  readonly tally: Tally;
  readonly opening: Map<number, number>;
}

export default defineBot({
  name: "champion",
  parameters,
  rehearse: true,
  setup: (turn: ChampionTurn): Memory => ({
    forecaster: new Forecaster(turn.playerCount),
    redoubt: null,
    tally: new Tally(turn.playerCount),
    opening: planOpening(turn),
  }),
  play(turn: ChampionTurn, memory: Memory): void {
    const { forecaster, tally, opening } = memory;
    if (turn.myShips.length === 0 || turn.enemyShips.length === 0) return;
    forecaster.observe(turn);
    tally.observe(turn);
    const spawns = predictSpawns(turn, SPAWN_HORIZON);
    const rush = findRush(turn, spawns, forecaster.courseOf, tally);
    if (rush.stance === "evade" && !tally.isAhead(turn, rush.enemy.owner)) memory.redoubt ??= findRedoubt(turn, rush.enemy);
    const planet = memory.redoubt === null ? null : turn.planetById(memory.redoubt.planetId);
    if (turn.myShips.length !== 3 || planet === null || (planet.owner ?? turn.me) !== turn.me) memory.redoubt = null;
    else if (memory.redoubt !== null) {
      opening.clear();
      holdRedoubt(turn, memory.redoubt, planet);
      fight(turn, new Map(), spawns, forecaster.replies(turn, true), "undock");
      return;
    }
    if (rush.stance === "settle") {
      fight(turn, employ(turn, spawns, opening, rush.reserve), spawns, forecaster.replies(turn, false), rush.stance);
      return;
    }
    opening.clear();
    meetRush(turn, rush);
    fight(turn, new Map(), spawns, forecaster.replies(turn, true), rush.stance);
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
