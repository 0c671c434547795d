// The referee's side of the protocol, in a module that no bot packs.
export { setSize } from "../../grid/torus";
export { moves, owners, strengths } from "../board";
export { text } from "./buffers";
export { enterOrders } from "./enter-orders";
export { writeBoard } from "./write-board";
