export { setSize } from "../grid/torus";
export { moves, owners, productions, strengths } from "./board";
export { expand, MAX_ROLLOUT_TURNS, rollOut, script, takenAt } from "./expansion/expand";
export { fronts, isClaimed, landCosts, landYields, potential, prices, settings } from "./expansion/state";
export { costs, destinations, enemyWorth, gains, odds, worth, yields } from "./kernels/buffers";
export { fight } from "./kernels/fight";
export { tunnel } from "./kernels/tunnel";
