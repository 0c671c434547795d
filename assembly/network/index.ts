export { dropOut, gateDeltas, normalise, rectify } from "./activation";
export { adam } from "./adam";
export { forward, inputGradient, layerGradient } from "./dense";
export { floats, reserveFloats } from "./floats";
export { PANEL } from "./multiply";
