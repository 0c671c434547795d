// Bots ship this module, so it leaves out what only training needs.
export { normalise, rectify } from "../activation";
export { forward } from "../dense";
export { floats, reserveFloats } from "../floats";
export { PANEL } from "../multiply";
