import { MAX_AREA } from "../../grid/torus";
import { reserve } from "../../shared/memory";
import { moves, owners, productions, strengths } from "../board";
import { destinations, STEPS } from "../kernels/buffers";
import {
  GATHER_RIPENESS,
  isClaimed,
  mine,
  potential,
  prices,
  REACH,
  REGRET,
  settings,
  stepCosts,
  targets,
} from "./state";

// A wave's helpers are the squares that it would sweep up, ring by ring. Entry 0 is the target itself.
const helpers: StaticArray<i32> = reserve<i32>(MAX_AREA);
const depths: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** The step towards the target, and the entry that stands there. */
const steps: StaticArray<u8> = reserve<u8>(MAX_AREA);
const aheads: StaticArray<i32> = reserve<i32>(MAX_AREA);
const followers: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** The price of the target from there. */
const quotes: StaticArray<f64> = reserve<f64>(MAX_AREA);
let helperCount: i32 = 0;
/** By square, the last target whose wave looked at it. */
const visits: StaticArray<i32> = reserve<i32>(MAX_AREA);

/** Cheapest target first, claims the pieces for its soonest capture. The farthest set out and the rest grow. */
export function gather(me: i32): void {
  for (let index = 0; index < mine.length; index++) {
    const square = mine.squares[index];
    visits[square] = -1;
    moves[square] = 0;
    isClaimed[square] = 0;
  }
  for (let index = 0; index < targets.length; index++) recruit(me, targets.squares[index]);
}

function recruit(me: i32, target: i32): void {
  isClaimed[target] = 0;
  helpers[0] = target;
  depths[0] = 0;
  quotes[0] = prices[target];
  helperCount = 1;
  widen(me, 0);
  if (helperCount === 1) return;
  let shortfall = min(255, <i32>strengths[target] + 1);
  let growth = 0;
  let ring = 1;
  // In `turns` turns a wave can arrive from as many steps away, and all that is nearer has grown meanwhile.
  for (let turns = 1; ; turns++) {
    const end = helperCount;
    if (shortfall <= growth || ring === end) {
      if (growth === 0 && shortfall > 0) return;
      const wait = shortfall <= growth ? 1 : (shortfall + growth - 1) / growth;
      claim(ring, turns + wait - 1, wait * growth - shortfall);
      return;
    }
    shortfall -= growth;
    if (setOut(ring, shortfall)) return;
    for (; ring < end; ring++) {
      followers[aheads[ring]]++;
      shortfall -= strengths[helpers[ring]];
      growth += productions[helpers[ring]];
      if (<f64>turns < settings[REACH]) widen(me, ring);
    }
  }
}

/** Adds the free pieces behind an entry that have nothing much better to do. */
function widen(me: i32, ahead: i32): void {
  const target = helpers[0];
  for (let step = 1; step < STEPS; step++) {
    const square = destinations[helpers[ahead] * STEPS + step];
    if (<i32>owners[square] !== me || isClaimed[square] !== 0 || visits[square] === target) continue;
    const quote = quotes[ahead] + stepCosts[square];
    if (quote > potential[square] + settings[REGRET]) continue;
    visits[square] = target;
    const entry = helperCount++;
    helpers[entry] = square;
    depths[entry] = depths[ahead] + 1;
    steps[entry] = <u8>(((step + 1) & 3) + 1);
    aheads[entry] = ahead;
    followers[entry] = 0;
    quotes[entry] = quote;
  }
}

/** What an entry that has not set out would bring; 0 if it is not ripe. */
function offerOf(entry: i32): i32 {
  const square = helpers[entry];
  const least = depths[entry] === 1 ? 0 : settings[GATHER_RIPENESS] * <f64>productions[square];
  return <f64>strengths[square] > least && isClaimed[square] === 0 ? <i32>strengths[square] : 0;
}

/** If the ripe pieces of the outer ring make up the shortfall, orders the strongest of them forward. */
function setOut(ring: i32, shortfall: i32): bool {
  let offered = 0;
  for (let entry = ring; entry < helperCount; entry++) offered += inline.always(offerOf(entry));
  if (offered < shortfall) return false;
  let surplus = -shortfall;
  while (surplus < 0) {
    let best = ring;
    for (let entry = ring + 1; entry < helperCount; entry++) if (offerOf(entry) > offerOf(best)) best = entry;
    const square = helpers[best];
    surplus += strengths[square];
    moves[square] = steps[best];
    isClaimed[square] = 1;
    followers[aheads[best]]++;
  }
  if (depths[ring] === 1) isClaimed[helpers[0]] = 1;
  claim(ring, depths[ring], surplus);
  return true;
}

/** Holds the helpers inside a ring for a capture in `turns` turns, but lets go of those that the surplus covers. */
function claim(ring: i32, turns: i32, surplus: i32): void {
  let spare = surplus;
  for (let entry = ring - 1; entry > 0; entry--) {
    const square = helpers[entry];
    const share = <i32>strengths[square] + <i32>productions[square] * (turns - depths[entry]);
    if (followers[entry] > 0 || share > spare) {
      isClaimed[square] = 1;
      continue;
    }
    spare -= share;
    followers[aheads[entry]]--;
  }
}
