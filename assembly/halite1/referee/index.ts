// The referee's inner loops, in a module that no bot packs.
export { setSize } from "../../grid/torus";
export { moves, owners, productions, strengths } from "../board";
export { territories, text } from "./buffers";
export { enterOrders } from "./enter-orders";
export { playTurn } from "./play-turn";
export { writeBoard } from "./write-board";
