import { randomUUID } from "node:crypto";

/** As arrays, a list of small numbers takes ten times the room of its text. */
const LONG_LIST_BYTES: number = 8 * 2 ** 20;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT]: Buffer =
  Buffer.from('"\\,[]{}');

export interface ParsedJson {
  readonly document: unknown;
  /** Without the long lists. */
  readonly text: string;
}

/**
 * Parses UTF-8 JSON. Where a field of the outermost object is a long list, an item is parsed each time it is read,
 * so a reader that takes them one by one never holds them all.
 */
export function parseLargeJson(content: Uint8Array): ParsedJson {
  const decode = (from: number, to?: number): string => new TextDecoder().decode(content.subarray(from, to));
  const lists = new Map<unknown, number[]>();
  let text = "";
  let copied = 0;
  for (const fences of content.length > LONG_LIST_BYTES ? longListsIn(content) : []) {
    const standIn = randomUUID();
    lists.set(standIn, fences);
    text += `${decode(copied, fences[0])}"${standIn}"`;
    copied = fences[fences.length - 1] + 1;
  }
  text += decode(copied);
  const document = JSON.parse(text);
  for (const key of lists.size > 0 ? Object.keys(document) : []) {
    const fences = lists.get(document[key]);
    if (fences === undefined) continue;
    const items: unknown[] = [];
    for (let index = 0; index + 1 < fences.length; index++) {
      const get = (): unknown => JSON.parse(decode(fences[index] + 1, fences[index + 1]));
      Object.defineProperty(items, index, { get, enumerable: true });
    }
    document[key] = items;
  }
  return { document, text };
}

/** For each long list, where its brackets and the commas between them are. */
function longListsIn(content: Uint8Array): number[][] {
  const lists: number[][] = [];
  let fences: number[] = [];
  let depth = 0;
  for (let at = 0; at < content.length; at++) {
    const byte = content[at];
    if (byte === QUOTE) {
      for (at++; at < content.length && content[at] !== QUOTE; at++) if (content[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth === 2) fences = [at];
    } else if (byte === COMMA) {
      if (depth === 2) fences.push(at);
    } else if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && --depth === 1) {
      if (byte === CLOSE_LIST && isWorthDeferring(content, fences, at)) lists.push([...fences, at]);
    }
  }
  // `JSON.parse` would fill the memory before it found this out.
  if (depth > 1) throw new SyntaxError("Unexpected end of JSON input");
  return lists;
}

/** A getter costs more than a small item, and a list with no comma may be only white space. */
function isWorthDeferring(content: Uint8Array, fences: readonly number[], end: number): boolean {
  const bytes = end - fences[0];
  const hasLargeItems = fences.length > 1 && bytes / fences.length > 256;
  return content[fences[0]] === OPEN_LIST && bytes > LONG_LIST_BYTES && hasLargeItems;
}
