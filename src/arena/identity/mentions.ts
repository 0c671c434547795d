import { readFileSync, type Stats } from "node:fs";
import { extname } from "node:path";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { remembering } from "./disk.js";

/** What a program's text says about the files and variables that it may use. It errs towards too many. */
export interface Mentions {
  /** Every word, for the names of variables. */
  readonly words: ReadonlySet<string>;
  /** Words that may name a data file or a folder, with and without their endings. */
  readonly names: ReadonlySet<string>;
  /** Words that may name a file of code in the same language. */
  readonly imports: ReadonlySet<string>;
  /** Packages that its language finds by itself. */
  readonly packages: readonly string[];
  /** Whole strings that may be paths. */
  readonly paths: readonly string[];
  /** The names of files that it plainly opens for reading, and for writing. */
  readonly read: ReadonlySet<string>;
  readonly written: ReadonlySet<string>;
  /** The strings of a binary, which may run into each other. */
  readonly strings: string;
  /** The text of a shell script. */
  readonly script: string;
  readonly language: string;
  readonly listsFolders: boolean;
  readonly importsByVariable: boolean;
  readonly looksUpward: boolean;
}

const LANGUAGES: Readonly<Record<string, RegExp>> = {
  python: /^\.py[cwx]?$/,
  javascript: /^\.[cm]?[jt]sx?$/,
  jvm: /^\.(java|class|jar|kts?|scala|clj|groovy)$/,
  shell: /^\.(sh|bash|zsh)$/,
  other:
    /^\.(rb|pl|pm|php|lua|jl|r|exs?|erl|beam|hs|ml|go|rs|cs|fs|swift|dart|nim|zig|[ch](pp)?|cc|dll|exe|so|dylib|wasm|node)$/,
};
const SHEBANG: RegExp = /^#!.*?\b(?:(python|pypy)|(node|deno|bun)\b|((?:ba|da|z|k)?sh)\b)/;
const STRING: RegExp = /"([^"\n]{0,1000})"|'([^'\n]{0,1000})'|`([^`]{0,1000})`/g;
const FILE_NAME: RegExp = /[\p{L}\d_.-]+/gu;
const PLACEHOLDER: RegExp = /%\d*[a-z]|\$\w+/g;
const WORD: RegExp = /[\p{L}\d_]+/gu;
const PYTHON_IMPORT: RegExp =
  /\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]{0,5000}\)|(?:\\\r?\n|[^\n#;])*)/g;
const PACKAGE_IMPORT: RegExp = /\b(?:require\s*\(|import\s*\(?|from)\s*["']((?:@[\w.-]+\/)?\w[\w.-]*)["'/]/g;

const QUOTED: string = String.raw`[fr]?["'\x60]([^"'\x60\n]{1,300})["'\x60]`;
const WRITE_MODE: string = `["'][wax][bt]?["']`;
const WRITER =
  "(?:(?:append|write)File(?:Sync)?|createWriteStream|(?:File|Print)Writer|FileOutputStream|FileHandler)";
const WRITING: RegExp = new RegExp(
  String.raw`open(?:Sync)?\(\s*${QUOTED}\s*,\s*(?:mode\s*=\s*)?${WRITE_MODE}|\b${WRITER}\(\s*${QUOTED}`,
  "g",
);
const READING: RegExp = new RegExp(
  String.raw`(?:open|load\w*|read\w*|require|FileReader)\(\s*${QUOTED}\s*(?:\)|,\s*["'](?:r[bt]?|utf-?8)["'])`,
  "g",
);
const LISTS_FOLDERS: RegExp =
  /\b(?:listdir|scandir|iterdir|[ri]?glob(?:Sync)?|os\.walk|(?:read|open)dir(?:Sync)?)\s*\(|listFiles|DirectoryStream|Files\.(?:list|walk)|Dir[.[]/;
const IMPORTS_BY_VARIABLE: RegExp =
  /\b(?:import_module|__import__|run_module|run_path|iter_modules|spec_from_file_location)\b|\b(?:forName|loadClass|ServiceLoader)\b|(?<![\w.])(?:require|import)\((?!\s*["'][^"']*["']\s*\))/;
const LOOKS_UPWARD: RegExp = /["']\.\.["'/]|\.parent\.parent|\.parents\[|dirname\([\w.]*dirname\(|pardir/;
const MAX_PROGRAM_BYTES: number = 128 * 2 ** 20;
const MAX_TEXT_BYTES: number = 16 * 2 ** 20;
/** Larger data is weights or tables, not a list of files. */
const MAX_DATA_BYTES: number = 2 ** 18;

/** Null for data. */
export function languageOf(path: string): string | null {
  const ending = extname(path).toLowerCase();
  return Object.keys(LANGUAGES).find((language: string): boolean => LANGUAGES[language].test(ending)) ?? null;
}

export const mentionsInFile: (path: string, stats: Stats) => Mentions | null = remembering(
  readMentions,
  null,
);

function readMentions(path: string, { size, mode }: Stats): Mentions | null {
  const known = languageOf(path);
  const isProgram = known !== null || (mode & 0o111) !== 0 || /\.pyz$/i.test(path);
  if (size > (isProgram ? MAX_PROGRAM_BYTES : MAX_DATA_BYTES)) return null;
  const bytes = readFileSync(path);
  if (size > MAX_TEXT_BYTES || bytes.includes(0)) return isProgram ? mentionsInBinary(bytes, path) : null;
  const text = bytes.toString();
  const [isScript, python, javascript] = SHEBANG.exec(text) ?? [];
  const scripted = python ? "python" : javascript ? "javascript" : "shell";
  const unlabelled = text.startsWith("#!") ? "other" : isProgram && extname(path) === "" ? "shell" : "data";
  return mentionsIn(text, known ?? (isScript ? scripted : unlabelled));
}

function mentionsInBinary(bytes: Buffer, path: string): Mentions {
  let room = MAX_TEXT_BYTES;
  const filter = ({ originalSize }: UnzipFileInfo): boolean => {
    room -= originalSize;
    return room >= 0;
  };
  const parts = /\.(jar|pyz)$/i.test(path) ? Object.values(unzipSync(bytes, { filter })) : [bytes];
  const text = Buffer.concat(parts).toString("latin1");
  const strings = [...new Set(text.match(/[ -~]{3,1000}/g))].join("\n");
  const language = languageOf(path) ?? "other";
  // Short names matter only in a class, whose constants stand apart.
  const mentions = mentionsIn(
    /\.class$/i.test(path) ? text.replace(/[^ -~]+/g, "\n") : strings,
    language,
    true,
  );
  return { ...mentions, strings };
}

export function mentionsIn(source: string, language: string, isBinary: boolean = false): Mentions {
  const isScripted = !isBinary && (language === "python" || language === "javascript");
  const comment = language === "javascript" ? /^[ \t]*\/\/.*/gm : /^[ \t]*#.*/gm;
  const whole = isScripted || language === "shell" ? source.replace(comment, "") : source;
  const text = whole.replace(WRITING, "");
  const strings = [...new Set(captures(text, STRING))];
  const naming = isScripted ? strings.join("\n") : text;
  const names = new Set([
    ...strings,
    ...(naming.replace(PLACEHOLDER, " ").match(FILE_NAME) ?? []),
    ...(naming.match(WORD) ?? []),
  ]);
  const importing = isScripted ? importsIn(text, language, strings) : text;
  const isCode = language !== "data";
  return {
    words: new Set(text.match(WORD)),
    names,
    imports: new Set([...(importing.match(WORD) ?? []), ...(importing.match(/[\w-]+/g) ?? [])]),
    packages: isScripted ? packagesIn(text, language) : [],
    paths: [...strings, ...(isScripted ? [] : text.split(/[\s=]+/))].filter(mayBePath),
    read: new Set(captures(text, READING)),
    written: new Set(captures(whole, WRITING)),
    strings: "",
    script: language === "shell" ? text : "",
    language,
    listsFolders: isCode && LISTS_FOLDERS.test(text),
    importsByVariable: isCode && IMPORTS_BY_VARIABLE.test(text),
    looksUpward: isCode && LOOKS_UPWARD.test(text),
  };
}

/** The first group that took part in each match. */
function captures(text: string, pattern: RegExp): string[] {
  return Array.from(
    text.matchAll(pattern),
    (match: RegExpExecArray): string => match.slice(1).find(Boolean) ?? "",
  );
}

function importsIn(text: string, language: string, strings: readonly string[]): string {
  if (language === "python") return (text.match(PYTHON_IMPORT) ?? []).join("\n");
  return strings.filter((string: string): boolean => string.startsWith(".")).join("\n");
}

function packagesIn(text: string, language: string): string[] {
  if (language === "javascript") return captures(text, PACKAGE_IMPORT);
  return captures(text, PYTHON_IMPORT).flatMap((list: string): string[] =>
    captures(list, /(?:^|,)\s*(\w+)/g),
  );
}

function mayBePath(text: string): boolean {
  return /^[^\n\0]{2,1000}$/.test(text) && /[\w.~]\/|\/\w/.test(text);
}
