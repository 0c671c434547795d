import type { Film } from "../core/film.js";
import type { Notes } from "./notes.js";

/** Where the built page takes its data, as gzipped JSON in base64. */
export const DATA_SLOT = "<!--data-->";

/** Everything that one page shows. */
export interface PageData<Scenes = unknown> {
  readonly title: string;
  readonly players: readonly { readonly id: number; readonly name: string }[];
  readonly turnCount: number;
  readonly film: Film<Scenes>;
  readonly notes: Notes | null;
}
