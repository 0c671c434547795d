// Reading and rewriting a bot's command line, without running a shell.
import { isAbsolute, relative, resolve, sep } from "node:path";
import { shellQuote } from "../core/text.js";
import { statOf } from "../io/files.js";

const WORD: RegExp = /(?:"[^"]*"|'[^']*'|\\.|[^\s"';&|<>()])+/g;
const QUOTING: RegExp = /"([^"]*)"|'([^']*)'|\\(.)/g;
const SHELL_SYNTAX: RegExp = /[;&|()\n]|^\s*(exec|cd|source|\.)\s/;
/** As in `--map=maps/a.txt` and `MAP=maps/a.txt`. */
const ASSIGNMENT: RegExp = /^[\w.-]+=/;
const ANY_EXECUTE_BIT = 0o111;

/** The words, without their quotes and the operators between them. */
export function shellWords(command: string): string[] {
  return (command.match(WORD) ?? []).map(unquote);
}

/** One program with its arguments stays one, since some referees split a line at spaces and start no shell. */
export function withVariables(command: string, assignments: readonly string[]): string {
  if (assignments.length === 0) return command;
  const list = assignments.join(" ");
  return needsShell(command) ? `export ${list}; ${command}` : `env ${list} ${command}`;
}

/** A command that was written in `folder`, for running in `here`. */
export function moveCommand(command: string, folder: string, here: string): string {
  if (resolve(folder) === resolve(here)) return command;
  if (needsShell(command)) return `cd ${shellQuote(pathFrom(here, folder))} && ${command}`;
  return command.replace(WORD, (text: string): string => {
    const word = unquote(text);
    const moved = moveWord(word, folder, here, word === shellWords(command)[0]);
    if (moved === word) return text;
    const [name = ""] = ASSIGNMENT.exec(word) ?? [];
    return name + shellQuote(moved.slice(name.length));
  });
}

/** If the word is a path from `folder`, the same path from `here`. A bare word such as `run` is never taken for a folder. */
export function moveWord(word: string, folder: string, here: string, isProgram: boolean): string {
  const [name = ""] = ASSIGNMENT.exec(word) ?? [];
  const path = word.slice(name.length);
  const stats = path === "" || isAbsolute(path) ? undefined : statOf(resolve(folder, path));
  if (stats === undefined) return word;
  const isBare = !/[./]/.test(path);
  if (isBare && (!stats.isFile() || (isProgram && !(stats.mode & ANY_EXECUTE_BIT)))) return word;
  const moved = pathFrom(here, resolve(folder, path)) + (path.endsWith("/") ? "/" : "");
  return name + (isProgram && !moved.includes(sep) ? `.${sep}${moved}` : moved);
}

/** Relative if it is inside, so that a project can move. */
export function pathFrom(folder: string, path: string): string {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? resolve(path) : inside || ".";
}

function needsShell(command: string): boolean {
  return SHELL_SYNTAX.test(command.replace(QUOTING, "_"));
}

function unquote(word: string): string {
  return word.replace(QUOTING, "$1$2$3");
}
