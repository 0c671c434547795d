import { MAX_STRENGTH, NEUTRAL } from "halyard/halite1";
import type { Rows, Step, View } from "halyard/halite1/env";
import { leadIn, STEP_PRICE, type Survey, totalsOf, walk } from "./survey.js";

const GLOBAL_COLUMNS = 7;
const PIECE_COLUMNS = 13;
const MOVE_COLUMNS = 15;
export const WIDTH: number = GLOBAL_COLUMNS + PIECE_COLUMNS + 4 * MOVE_COLUMNS;

/** A front competes with land as if it had this price. */
const FRONT_PRICE = 1.5;
/** Dearer than any land. */
const TOP_PRICE = 9;
/** Strength in turns of production, beyond which a piece is simply ripe. */
const TOP_RIPENESS = 12;
/** How many steps ahead pieces count towards a capture, and the surplus or lack that leaves no doubt of it. */
const GATHERING_RANGE = 6;
const CLEAR_MARGIN = 12;

function clamp(value: number, limit: number): number {
  return Math.max(-1, Math.min(1, value / limit));
}

/** An amount of strength, on a scale that keeps small ones apart. */
function size(strength: number): number {
  return Math.sqrt(strength / MAX_STRENGTH);
}

function globalsOf(view: View): number[] {
  const { me, grid } = view;
  const { territory, strength, production } = totalsOf(view);
  const rivals = territory.filter((size, owner) => size > 0 && owner !== NEUTRAL && owner !== me).length;
  return [
    view.number / (10 * Math.sqrt(grid.area)),
    Math.log(territory[me] + 1),
    territory[NEUTRAL] / grid.area,
    leadIn(territory, me),
    leadIn(strength, me),
    leadIn(production, me),
    Number(rivals > 1),
  ];
}

function landPrice({ toLand }: Survey, square: number): number {
  return Math.min(TOP_PRICE, toLand.distance(square));
}

/** What a piece faces by: the cheaper of land and war, and the enemy if all else is equal. */
function potential(survey: Survey, square: number): number {
  const war = FRONT_PRICE + 1.5 * STEP_PRICE * survey.toFront.distance(square);
  return Math.min(landPrice(survey, square), war) + 0.001 * walk(survey.toEnemy, square);
}

/** The enemy strength that could hit the square next turn, with the nearer pieces counted more often. */
function threatAt(survey: Survey, square: number): number {
  if (survey.toEnemy.distance(square) > 2) return 0;
  let threat = 0;
  for (let step = 1; step < 5; step++) threat += survey.around(survey.theirs, survey.next[5 * square + step]);
  return threat;
}

/** The strength of our other pieces beside `target` whose best land it is. */
function helpAt({ next, ours, toLand }: Survey, target: number, piece: number): number {
  let help = 0;
  for (let step = 1; step < 5; step++) {
    const other = next[5 * target + step];
    if (other !== piece && ours[other] > 0 && next[5 * other + toLand.step(other)] === target)
      help += ours[other];
  }
  return help;
}

/** Adds a row for each piece with strength, and leaves in `frames` the steps that its actions stand for. */
export function describe(view: View, rows: Rows, survey: Survey, frames: (readonly Step[])[]): void {
  const { owners, productions } = view.flat;
  const { next, ours, theirs, ground, contacts, toLand, toFront, toEnemy } = survey;
  const { features } = rows;
  const globals = globalsOf(view);
  const potentials = new Float64Array(5);
  for (let square = 0; square < ours.length; square++) {
    const strength = ours[square];
    if (strength === 0) continue;
    for (let step = 0; step < 5; step++) potentials[step] = potential(survey, next[5 * square + step]);
    const frame = view.grid.facing(potentials);
    frames[square] = frame;
    const production = productions[square];
    const price = landPrice(survey, square);
    let column = rows.add(square);
    for (const value of globals) features[column++] = value;
    features[column++] = strength / MAX_STRENGTH;
    features[column++] = Math.log(strength);
    features[column++] = production;
    features[column++] = Math.min(TOP_RIPENESS, strength / (production + 0.01));
    features[column++] = Number(strength + production > MAX_STRENGTH);
    features[column++] = price;
    features[column++] = clamp(price - potentials[0], 1);
    features[column++] = 1 / walk(toFront, square);
    features[column++] = 1 / walk(toEnemy, square);
    features[column++] = size(threatAt(survey, square));
    features[column++] = size(helpAt(survey, square, square));

    // The way to the best land: how far it is, and whether this piece and those ahead would take it.
    let steps = 0;
    let gathered = 0;
    let end = square;
    for (; steps < GATHERING_RANGE && toLand.step(end) !== 0; steps++) {
      gathered += ours[end] + steps * productions[end];
      end = next[5 * end + toLand.step(end)];
    }
    features[column++] = steps;
    features[column++] = owners[end] === NEUTRAL ? clamp(gathered - ground[end] - 0.5, CLEAR_MARGIN) : 0;

    for (let action = 1; action < 5; action++) {
      const to = next[5 * square + frame[action]];
      const isMine = owners[to] === view.me;
      const help = helpAt(survey, to, square);
      // What the piece there lacks to take its own best land next turn.
      const beyond = ground[next[5 * to + toLand.step(to)]];
      const lack = isMine && beyond > 0 ? beyond + 1 - ours[to] - productions[to] : 0;
      features[column++] = Number(isMine);
      features[column++] = Number(!isMine && ground[to] === 0);
      features[column++] = Number(ground[to] > 0 && strength > ground[to]);
      features[column++] = Number(ground[to] > 0 && strength + help > ground[to]);
      features[column++] = Number(lack > 0 && strength + help >= lack);
      features[column++] = size(ground[to]);
      features[column++] = size(ours[to]);
      features[column++] = size(help);
      features[column++] = productions[to];
      features[column++] = size(Math.max(0, strength + ours[to] - MAX_STRENGTH));
      features[column++] = clamp(landPrice(survey, to) - price, 3 * STEP_PRICE);
      features[column++] = clamp(walk(toFront, to) - walk(toFront, square), 1);
      features[column++] = contacts[to] / 4;
      features[column++] = contacts[to] > 0 ? size(survey.around(theirs, to)) : 0;
      features[column++] = size(threatAt(survey, to));
    }
  }
}

/** What the frame is worth without a network: go ahead to take a square, or else with five turns' production. */
export function advanceWhenReady(row: Float32Array): number {
  const ripeness = row[GLOBAL_COLUMNS + 3];
  const [isMine, isGap, canTake] = row.subarray(GLOBAL_COLUMNS + PIECE_COLUMNS);
  return Number(isMine ? ripeness > 5 : isGap || canTake);
}
