export {
  CANDIDATES,
  groupStarts,
  MAX_LIST_LENGTH,
  memberId,
  memberRadius,
  memberX,
  memberY,
  NEAR_GROUPS,
  ROWS_PER_CALL,
  rowFeatures,
  rowMembers,
  rowNearest,
  SIZE_GROUPS,
} from "./buffers";
export { describeShips } from "./features";
