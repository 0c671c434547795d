import type { LineUp } from "../suite.js";

export const lineUp: LineUp = ["forager", "forager", "forager", "forager"];
