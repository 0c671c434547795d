export * from "../shared/grid";
// Each of these has a twin of the same file name in src/games/halite1/kernels/twin, and must match it bit for bit.
export { costs, destinations, enemyWorth, gains, odds, worth, yields } from "./kernels/buffers";
export { fight } from "./kernels/fight";
export { tunnel } from "./kernels/tunnel";
// The referee's inner loops. They have no twins: a game has one referee.
export { moves, owners, productions, strengths, territories, text } from "./referee/buffers";
export { enterOrders } from "./referee/enter-orders";
export { playTurn } from "./referee/play-turn";
export { writeBoard } from "./referee/write-board";
