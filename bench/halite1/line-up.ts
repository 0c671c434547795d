import type { LineUp } from "../suite.js";

export const lineUp: LineUp = ["improved", "improved", "improved", "improved"];
