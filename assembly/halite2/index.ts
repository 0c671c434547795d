export * from "./buffers";
export { searchSkirmish } from "./combat/search";
export { describeSkirmish, weighSkirmish } from "./combat/skirmish";
export * from "./limits";
export { navigate } from "./navigation/navigate";
export { newRecords, oldRecords, RECORD_SIZE, SHIP_ID } from "./navigation/records";
export { FAVOUR_LIFE, favour } from "./navigation/right-of-way";
export { closestTime, distanceAt, findApproaches, indexMotions } from "./queries/approach";
export { findCrowds, findNearby, indexBodies } from "./queries/nearby";
