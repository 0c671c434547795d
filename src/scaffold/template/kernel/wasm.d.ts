// Written by `halyard types`, from the kernels' sources.
declare module "*/assembly/crowding.ts?wasm" {
  const base64: string;
  export default base64;
  export interface Exports {
    crowding(spots: ArrayLike<number>, units: ArrayLike<number>, width: number, height: number): Float64Array;
  }
  export const kernels: import("halyard").KernelModule<Exports>;
}
