/** Halyard compiles an import that ends in `?wasm` as AssemblyScript. Pass the result to `loadWasm`. */
declare module "*?wasm" {
  const base64: string;
  export default base64;
}
