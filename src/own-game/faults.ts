import { BackendMismatch, InputError, isErrorOf } from "../core/errors.js";
import { Refusal } from "../core/rules.js";

const MAX_QUOTED_CHARACTERS = 200;
const OWN_FRAME: RegExp = /^\s+at (?:.* \()?((?!node:).*:\d+:\d+)\)?$/m;

/** As bad input it ends the command, wherever it is thrown, so no bot is ever scored on it. */
export function fault(game: string, when: string, problem: string): InputError {
  return new InputError(`the game ${game} is at fault ${when}: ${problem}`);
}

/** Goes by name, because the game's module may have another copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return (error as Error | undefined)?.name === new Refusal().name;
}

/** Calls the author's function `part`, and makes a fault of whatever it throws. */
export function blaming<Result>(game: string, when: string, part: string, call: () => Result): Result {
  try {
    const result = call();
    if (!(result instanceof Promise)) return result;
    result.catch((): void => {});
  } catch (error) {
    if (isErrorOf(BackendMismatch, error) || isErrorOf(InputError, error)) throw error;
    throw fault(game, when, `${part} threw ${describeThrow(error)}`);
  }
  throw fault(game, when, `${part} must not be async`);
}

export function describeThrow(error: unknown): string {
  const place = OWN_FRAME.exec(String((error as Error | undefined)?.stack))?.[1];
  return `${shorten(String(error))}${place === undefined ? "" : ` (at ${place})`}`;
}

export function shorten(text: string): string {
  return text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}...` : text;
}

/** JSON, but with the content of maps, sets and typed arrays, and with every number as it is. */
export function spell(value: unknown): string {
  return String(
    JSON.stringify(value, (_key: string, member: unknown): unknown => {
      if (typeof member === "number") return Number.isFinite(member) ? member : String(member);
      if (typeof member === "bigint") return String(member);
      const isCollection = member instanceof Map || member instanceof Set || ArrayBuffer.isView(member);
      return isCollection ? Array.from(member as Iterable<unknown>) : member;
    }),
  );
}

export function quote(value: unknown): string {
  return shorten(spell(value));
}
