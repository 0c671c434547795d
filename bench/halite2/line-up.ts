import type { LineUp } from "../suite.js";

export const lineUp: LineUp = ["tactician", "tactician", "tactician", "tactician"];
