// The placeholders in a referee's command.
import { InputError } from "../../core/errors.js";

/** Words, and groups of words that stand or fall together. */
export type Template = readonly (string | readonly string[])[];

export interface Blanks {
  readonly seed: number;
  /** In seat order. */
  readonly bots: readonly { readonly name: string; readonly command: string }[];
  readonly replay: string;
  readonly replayFolder: string;
}

const PLACEHOLDER: RegExp = /(?<!\$)\{(?:(bot|name)([1-9]\d*)|(seed|players|bots|replay|replayFolder))\}/g;
const ANY_PLACEHOLDER: RegExp = /(?<!\$)\{\w+\}|%(P\d|ALL_PLAYERS|DIR)%/;
const KNOWN = "{seed}, {bot1}, {name1}, {bots}, {players}, {replay}, {replayFolder}";

/** Each word is filled once, so nothing in a bot's text is taken for a placeholder. */
export function fillCommand(template: Template, blanks: Blanks): string[] {
  const { bots } = blanks;
  return template.flatMap((part: Template[number]): string[] => {
    const words = [part].flat();
    if (words.flatMap(seatsIn).some((seat: number): boolean => seat > bots.length)) return [];
    const copies = mentions(words, "bots") ? bots : bots.slice(0, 1);
    return copies.flatMap(({ command }): string[] => {
      const values = { ...blanks, players: bots.length, bots: command };
      const fill = (_all: string, kind: string, seat: string, name?: keyof typeof values): string =>
        name ? String(values[name]) : bots[Number(seat) - 1][kind === "bot" ? "command" : "name"];
      return words.map((word: string): string => word.replace(PLACEHOLDER, fill));
    });
  });
}

export function checkPlaceholders(template: Template, seats: number): void {
  const words = template.flat();
  // A word with spaces is code, which has braces of its own.
  for (const word of words.filter((text: string): boolean => !/\s/.test(text))) {
    const [unknown] = ANY_PLACEHOLDER.exec(word.replace(PLACEHOLDER, "_")) ?? [];
    if (unknown !== undefined) throw new InputError(`command: ${unknown} is none of ${KNOWN}`);
  }
  const named = new Set(words.flatMap(seatsIn));
  const last = Math.max(...named);
  if (last > seats)
    throw new InputError(`command: names seat ${last}, and a game has at most ${seats} players`);
  if (named.size === 0 || mentions(words, "bots")) return;
  for (let seat = 1; seat <= seats; seat++) {
    if (!named.has(seat)) throw new InputError(`command: lacks {bot${seat}}`);
  }
}

export function mentions(template: Template, name: string): boolean {
  return template.flat().some((word: string): boolean => word.includes(`{${name}}`));
}

export function passesCommands(template: Template): boolean {
  return mentions(template, "bots") || mentions(template, "bot1");
}

export function namesBots(template: Template): boolean {
  return mentions(template, "bots") || template.flat().flatMap(seatsIn).length > 0;
}

/** The words that are the same in every game. */
export function fixedWords(template: Template): string[] {
  return template.flat().filter((word: string): boolean => word.search(PLACEHOLDER) < 0);
}

/** Where a word such as `bots/{bot1}.exe` makes a path of a bot's name, the paths for this bot. */
export function pathsOfBot(template: Template, bot: string): string[] {
  const paths = template
    .flat()
    .filter((word: string): boolean => word.replace(PLACEHOLDER, "") !== "")
    .map((word: string): string[] => word.split(/\{(?:(?:bot|name)\d+|bots)\}/))
    .filter((parts: string[]): boolean => parts.length === 2)
    .map((parts: string[]): string => parts.join(bot));
  return [...new Set(paths)];
}

function seatsIn(word: string): number[] {
  return [...word.matchAll(PLACEHOLDER)].flatMap(([, , seat]): number[] => (seat ? [Number(seat)] : []));
}
