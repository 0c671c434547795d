export * from "../shared/grid";
// The referee's inner loops. They have no twins: a game has one referee.
export { moves, owners, productions, strengths, territories, text } from "./referee/buffers";
export { enterOrders } from "./referee/enter-orders";
export { playTurn } from "./referee/play-turn";
export { writeBoard } from "./referee/write-board";
