export { setSize } from "../grid/torus";
export {
  fighterDeaths,
  fighterSquares,
  foeDeaths,
  foeOwners,
  foeSquares,
  foeSteps,
  foeWorths,
  MAX_ANTS,
  STEP_COUNT,
  stakes,
  steps,
} from "./combat/buffers";
export { searchFight } from "./combat/search";
