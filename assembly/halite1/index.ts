export { setSize } from "../grid/torus";
export { moves, owners, productions, strengths } from "./board";
export { costs, destinations, enemyWorth, gains, odds, worth, yields } from "./kernels/buffers";
export { fight } from "./kernels/fight";
export { tunnel } from "./kernels/tunnel";
