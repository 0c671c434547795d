export { assign } from "./assign";
export {
  board,
  bytesIn,
  bytesOut,
  firstList,
  lengthsOut,
  outline,
  realsIn,
  realsOut,
  secondList,
  startsIn,
  wordsOut,
} from "./buffers";
export { countAround, coverage } from "./counts";
export { cells, OBSTACLE, ONE_STEP, UNREACHED } from "./flood";
export { influence, neighbourSums } from "./influence";
export { borders, neighbourMasks } from "./scans";
export { routes, search } from "./search";
export { stamp } from "./stamp";
export { NONE, setSize } from "./torus";
export { weightedSearch } from "./weighted-search";
