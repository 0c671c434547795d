import { bytesOf } from "../../drawing/base64.js";

/** The data of a page, which is gzipped JSON in base64. */
export function unpack<Data>(base64: string): Promise<Data> {
  const gzipped = new Blob([bytesOf(base64)]).stream();
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).json();
}
