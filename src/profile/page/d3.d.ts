// These packages ship no types. This is the part that the page uses.

declare module "d3-selection" {
  export function select(element: Element): {
    datum(data: unknown): { call(chart: unknown): void };
  };
}

declare module "d3-flame-graph" {
  export interface Cell<Data> {
    readonly data: Data;
    readonly highlight?: boolean;
  }

  export interface FlameGraph<Data> {
    width(pixels: number): this;
    cellHeight(pixels: number): this;
    minFrameSize(pixels: number): this;
    inverted(isRootOnTop: boolean): this;
    transitionDuration(milliseconds: number): this;
    resetHeightOnZoom(resets: boolean): this;
    setLabelHandler(label: (cell: Cell<Data>) => string): this;
    setColorMapper(color: (cell: Cell<Data>) => string): this;
    setDetailsHandler(show: (label: string | null) => void): this;
    setSearchMatch(matches: (cell: Cell<Data>, term: string) => boolean): this;
    search(term: string): void;
  }

  export default function flamegraph<Data>(): FlameGraph<Data>;
}
