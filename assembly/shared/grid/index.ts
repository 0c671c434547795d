// Each kernel has a twin of the same file name in src/grid/twin, and must match it bit for bit.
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
export { cells } from "./flood";
export { influence, neighbourSums } from "./influence";
export { borders, neighbourMasks } from "./scans";
export { routes, search } from "./search";
export { stamp } from "./stamp";
export { setSize } from "./torus";
export { weightedSearch } from "./weighted-search";
