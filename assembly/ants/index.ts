export * from "../shared/grid";
// Each file in combat/ has a twin of the same name in src/games/ants/kernels/twin, and must match it bit for bit.
export {
  fighterDeaths,
  fighterSquares,
  foeDeaths,
  foeOwners,
  foeSquares,
  foeSteps,
  foeWorths,
  stakes,
  steps,
} from "./combat/buffers";
export { searchFight } from "./combat/search";
