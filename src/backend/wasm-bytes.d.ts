/** The build writes one such module, `#wasm/<game>`, for each `assembly/<game>/index.ts`. */
declare const base64: string;
export default base64;
