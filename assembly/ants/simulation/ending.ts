import { countFood } from "./food";
import { chargeForHills, RAZE_POINTS, standingHillsOf } from "./hills";
import {
  ANT_COUNTS,
  ANT_DEATHS,
  ANT_SQUARES,
  ANTS_USED,
  CUTOFF_TURNS,
  EJECTED,
  ELIMINATED,
  ENDING,
  EXTERMINATION,
  FREE_BONUS,
  HIDDEN_ANTS,
  HIDDEN_HILLS,
  HILL_COUNT,
  HILL_OWNERS,
  HILL_RAZES,
  HILL_SQUARES,
  HIVES,
  IGNORES_SIEGES,
  LEAD_TURNS,
  LEADER,
  LONE_SURVIVOR,
  NOBODY,
  NOT_GATHERING,
  NOT_RAZING,
  PLAYER_COUNT,
  PLAYING,
  RANK_STABILIZED,
  SCORES,
  THE_FOOD,
  TURN,
  TURN_LIMIT,
  TURN_LIMIT_REACHED,
  WAIVERS,
} from "./layout";

export function isAlive(state: StaticArray<i32>, player: i32): bool {
  return state[state[EJECTED] + player] === 0 && state[state[ANT_COUNTS] + player] > 0;
}

/** The official engine counts a hive once for each hill. */
function populationOf(state: StaticArray<i32>, player: i32): i32 {
  return state[state[ANT_COUNTS] + player] + state[state[HIVES] + player] * standingHillsOf(state, player);
}

function findLeader(state: StaticArray<i32>, share: f64): i32 {
  const food = countFood(state);
  let total = food;
  for (let player = 0; player < state[PLAYER_COUNT]; player++) total += populationOf(state, player);
  for (let player = 0; player < state[PLAYER_COUNT]; player++) {
    if (f64(populationOf(state, player)) >= f64(total) * share) return player;
  }
  return f64(food) >= f64(total) * share ? THE_FOOD : NOBODY;
}

/** Whether an ant has just died on a hill that stood, and is not the leader's. */
function isSiegeOn(state: StaticArray<i32>): bool {
  if ((state[WAIVERS] & IGNORES_SIEGES) !== 0) return false;
  for (let ant = 0; ant < state[ANTS_USED]; ant++) {
    if (state[state[ANT_DEATHS] + ant] !== state[TURN]) continue;
    for (let hill = 0; hill < state[HILL_COUNT]; hill++) {
      if (state[state[HILL_SQUARES] + hill] !== state[state[ANT_SQUARES] + ant]) continue;
      const razed = state[state[HILL_RAZES] + hill];
      if ((razed === 0 || razed === state[TURN]) && state[state[HILL_OWNERS] + hill] !== state[LEADER])
        return true;
    }
  }
  return false;
}

/** Counts the turns for which one contestant has held `share` of the population. A raze starts the count again. */
export function countLead(state: StaticArray<i32>, share: f64): void {
  for (let hill = 0; hill < state[HILL_COUNT]; hill++) {
    if (state[state[HILL_RAZES] + hill] === state[TURN]) state[LEAD_TURNS] = 0;
  }
  const leader = findLeader(state, share);
  if (leader === NOBODY) state[LEAD_TURNS] = 0;
  else if (leader !== state[LEADER]) state[LEAD_TURNS] = 1;
  else if (!isSiegeOn(state)) state[LEAD_TURNS] += 1;
  state[LEADER] = leader;
}

/** Whether razing every other hill could still improve the player's rank. */
export function canClimb(state: StaticArray<i32>, player: i32): bool {
  if (!isAlive(state, player) || standingHillsOf(state, player) === 0) return false;
  const score = state[state[SCORES] + player];
  let best = score;
  for (let rival = 0; rival < state[PLAYER_COUNT]; rival++) {
    if (rival !== player) best += RAZE_POINTS * standingHillsOf(state, rival);
  }
  for (let rival = 0; rival < state[PLAYER_COUNT]; rival++) {
    const rivalScore = state[state[SCORES] + rival];
    if (rival === player || rivalScore < score) continue;
    const worst = rivalScore - standingHillsOf(state, rival);
    if (rivalScore === score ? best > worst : best >= worst) return true;
  }
  return false;
}

/** The ending that holds now, but for the turn limit. */
export function earlyEnding(state: StaticArray<i32>): i32 {
  if ((state[WAIVERS] & HIDDEN_ANTS) !== 0) return isAlive(state, 0) ? PLAYING : ELIMINATED;
  let aliveCount = 0;
  for (let player = 0; player < state[PLAYER_COUNT]; player++) aliveCount += i32(isAlive(state, player));
  if (aliveCount < 2) return aliveCount === 0 ? EXTERMINATION : LONE_SURVIVOR;
  if (state[LEAD_TURNS] >= state[CUTOFF_TURNS])
    return state[LEADER] === THE_FOOD ? NOT_GATHERING : NOT_RAZING;
  if ((state[WAIVERS] & HIDDEN_HILLS) !== 0) return PLAYING;
  for (let player = 0; player < state[PLAYER_COUNT]; player++) if (canClimb(state, player)) return PLAYING;
  return RANK_STABILIZED;
}

/** A lone survivor is paid as if it had razed every other hill. */
function awardBonus(state: StaticArray<i32>): void {
  let survivor = 0;
  while (!isAlive(state, survivor)) survivor++;
  for (let player = 0; player < state[PLAYER_COUNT]; player++) {
    if (player === survivor) continue;
    const hills = standingHillsOf(state, player);
    state[state[SCORES] + survivor] += RAZE_POINTS * hills;
    if ((state[WAIVERS] & FREE_BONUS) === 0) chargeForHills(state, player, hills);
  }
}

export function endIfDue(state: StaticArray<i32>): void {
  const ending = earlyEnding(state);
  state[ENDING] = ending === PLAYING && state[TURN] >= state[TURN_LIMIT] ? TURN_LIMIT_REACHED : ending;
  if (ending === LONE_SURVIVOR) awardBonus(state);
}
