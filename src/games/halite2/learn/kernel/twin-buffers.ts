import { createBuffers, type FeatureBuffers } from "./layout.js";

export const twinBuffers: FeatureBuffers = createBuffers(
  (_name: string, bytes: number): [ArrayBuffer, number] => [new ArrayBuffer(bytes), 0],
);
