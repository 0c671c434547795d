export { dropOut, gateDeltas, normalise, rectify } from "./activation";
export { adam } from "./adam";
export { forward, inputGradient, layerGradient } from "./dense";
export { allocate, PANEL, reserveScratch } from "./multiply";
