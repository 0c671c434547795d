// The features kernel. Its twin, in src/games/halite2/learn/kernel, must agree with it bit for bit.
export {
  groupStarts,
  memberId,
  memberRadius,
  memberX,
  memberY,
  rowFeatures,
  rowMembers,
  rowNearest,
} from "./buffers";
export { describeShips } from "./features";
