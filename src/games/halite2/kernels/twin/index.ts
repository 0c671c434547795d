// The TypeScript twin of assembly/halite2, file for file. The two must agree bit for bit.
import type { Core } from "../core.js";
import * as buffers from "./buffers.js";
import { searchSkirmish } from "./combat/search.js";
import { describeSkirmish, weighSkirmish } from "./combat/skirmish.js";
import { navigate } from "./navigation/navigate.js";
import { closestTime, distanceAt, findApproaches, indexMotions } from "./queries/approach.js";
import { findNearby, indexBodies } from "./queries/nearby.js";

export const twinCore: Core = {
  buffers: { ...buffers },
  routines: {
    indexBodies,
    findNearby,
    closestTime,
    distanceAt,
    indexMotions,
    findApproaches,
    navigate,
    describeSkirmish,
    weighSkirmish,
    searchSkirmish,
  },
};
