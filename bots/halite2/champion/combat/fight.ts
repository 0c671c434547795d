import { searchToClock } from "halyard";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { guessPlans, readSides } from "./level-k.js";
import { type Foresight, MOST_REPLIES, standOffReplies } from "./replies.js";
import { type Jobs, renewGoals, search, workTactics, worthOf } from "./tactics.js";

/** Keeps the trials within the limit of `turn.fight`. */
const MOST_EFFORT = 500;
/** A rush decides the game, and no time goes on guesses. */
const RUSH_EFFORT = 2;
/** A game ends after 295 to 300 turns, and a fight needs a few. */
const LAST_CHANCE = 280;

/** Revises the moves of ships that have jobs. */
export function fightAtWork(
  turn: ChampionTurn,
  foresight: Foresight,
  spawns: readonly Spawn[],
  jobs: Jobs,
): void {
  const { trials, replyCount, guesses } = turn.parameters;
  const sides = readSides(turn, foresight, spawns);
  toClock(turn, (effort: number, isRepeat: boolean): void => {
    guessPlans(sides, foresight, spawns, guesses * effort);
    // More trials alone would only fit the plan more closely to the same replies.
    const count = Math.min(Math.round(replyCount * Math.sqrt(effort)), MOST_REPLIES);
    if (isRepeat) renewGoals(turn);
    search(turn, spawns, workTactics(turn, foresight, jobs, count), (trials * effort * replyCount) / count);
  });
}

/** Revises the moves of the first ships in a rush. */
export function fightRush(
  turn: ChampionTurn,
  foresight: Foresight,
  spawns: readonly Spawn[],
  isEvading: boolean,
): void {
  const { trials, evadeCaution, evadePull } = turn.parameters;
  const { caution, pull } = isEvading ? { caution: evadeCaution, pull: evadePull } : attackStyle(turn);
  readSides(turn, foresight, spawns);
  const tactics = {
    replies: standOffReplies(turn, foresight),
    caution,
    pull: (): number => pull,
    worth: worthOf.bind(null, turn),
  };
  toClock(turn, (effort: number, isRepeat: boolean): void => {
    if (isRepeat) renewGoals(turn);
    search(turn, spawns, tactics, RUSH_EFFORT * trials * effort);
  });
}

/** While nobody builds ships, an attacker can wait for a safe chance, until the game nears its end. */
function attackStyle(turn: ChampionTurn): { caution: number; pull: number } {
  const { rushCaution, rushPull, probeCaution, probePull, urgentTurns } = turn.parameters;
  const canWait = turn.playerCount === 2 && turn.unownedPlanets.length === turn.planets.length;
  const calm = canWait ? Math.min(Math.max((LAST_CHANCE - turn.number) / urgentTurns, 0), 1) : 0;
  return {
    caution: rushCaution + calm * (probeCaution - rushCaution),
    pull: rushPull + calm * (probePull - rushPull),
  };
}

function toClock(turn: ChampionTurn, pass: (effort: number, isRepeat: boolean) => void): void {
  const { effort: budget, clock: share } = turn.parameters;
  searchToClock(turn, { share, budget, maxBudget: MOST_EFFORT }, (effort) => pass(effort, effort > budget));
}
