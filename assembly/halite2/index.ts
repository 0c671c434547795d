// The Halite II kernels. Their twin, in src/games/halite2/kernels/twin, must agree with them bit for bit.
export * from "./buffers";
export { searchSkirmish } from "./combat/search";
export { describeSkirmish, weighSkirmish } from "./combat/skirmish";
export * from "./learn/index";
export { navigate } from "./navigation/navigate";
export { closestTime, distanceAt, findApproaches, indexMotions } from "./queries/approach";
export { findNearby, indexBodies } from "./queries/nearby";
