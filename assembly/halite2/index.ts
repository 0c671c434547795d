export * from "./buffers";
export { searchSkirmish } from "./combat/search";
export { describeSkirmish, weighSkirmish } from "./combat/skirmish";
export * from "./limits";
export { navigate } from "./navigation/navigate";
export { closestTime, distanceAt, findApproaches, indexMotions } from "./queries/approach";
export { findCrowds, findNearby, indexBodies } from "./queries/nearby";
