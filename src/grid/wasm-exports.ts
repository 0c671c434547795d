/** The buffers of `assembly/shared/grid` that the host fills or reads. */
export type BufferName =
  | "firstList"
  | "secondList"
  | "outline"
  | "bytesIn"
  | "bytesOut"
  | "wordsOut"
  | "lengthsOut"
  | "board"
  | "cells"
  | "realsIn"
  | "startsIn"
  | "realsOut";

/** What `assembly/shared/grid` exports. Each buffer is a global that holds its address. */
export interface GridExports extends Record<BufferName, WebAssembly.Global> {
  setSize(width: number, height: number): void;
  neighbourMasks(label: number): void;
  borders(label: number, isInside: boolean): number;
  neighbourSums(): void;
  influence(share: number, rounds: number): void;
  search(sourceCount: number, limit: number, until: number): void;
  weightedSearch(sourceCount: number, limit: number): void;
  routes(count: number, limit: number): void;
  assign(seekerCount: number, targetCount: number, limit: number, isOpen: boolean): void;
  stamp(centreCount: number, outlineLength: number): void;
  coverage(centreCount: number, outlineLength: number): void;
  countAround(centreCount: number, outlineLength: number): void;
}
