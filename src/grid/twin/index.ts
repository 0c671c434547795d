import type { GridKernels } from "../kernels.js";
import { assign } from "./assign.js";
import { countAround, coverage } from "./counts.js";
import { influence, neighbourSums } from "./influence.js";
import { borders, neighbourMasks } from "./scans.js";
import { routes, search } from "./search.js";
import { stamp } from "./stamp.js";
import { weightedSearch } from "./weighted-search.js";

/** Each file here has a namesake in `assembly/shared/grid`. */
export const twinKernels: GridKernels = {
  neighbourMasks,
  borders,
  neighbourSums,
  influence,
  search,
  weightedSearch,
  routes,
  assign,
  stamp,
  coverage,
  countAround,
};
