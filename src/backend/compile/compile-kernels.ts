import { relative } from "node:path";
import { encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import { loadEsbuild } from "../esbuild.js";
import { CHECKS_LABEL, type Signature, type ValueType } from "../kernel-module.js";
import { assemble, type KernelSource } from "./assemble.js";
import { isLong } from "./numbers.js";
import type { Line } from "./statements.js";
import { type Translation, translate } from "./translate.js";
import { Refusal, readTypedProgram } from "./typed-program.js";

export interface CompiledKernels {
  /** An ES module. It exports the WebAssembly as its default, the `kernels`, and the source's constants. */
  readonly code: string;
  readonly sourceMap: string;
  /** The module's types. */
  readonly declarations: string;
  /** Why there is no `ts` backend, with file and line. The module then has only its default export. */
  readonly refusal: string | null;
  /** The absolute paths of the files that it was made from. */
  readonly inputs: readonly string[];
}

/** Both backends from one AssemblyScript file. The source map's paths start from `mapFolder`. */
export async function compileKernels(source: KernelSource, mapFolder: string): Promise<CompiledKernels> {
  const { binary, files } = await assemble(source);
  const lines: Line[] = [
    { text: `const $base64 = "${Buffer.from(binary).toString("base64")}";` },
    { text: "export default $base64;" },
  ];
  const declarations = ["const base64: string;", "export default base64;"];
  let refusal: string | null = null;
  try {
    const [fast, checked] = await readTypedProgram(source, files.values(), (program) => [
      translate(program, false),
      translate(program, true),
    ]);
    lines.push(...(await moduleLines(fast, checked)));
    declarations.push(...declare(fast));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
  }
  return {
    code: `${textOf(lines)}\n`,
    sourceMap: sourceMapOf(lines, files, mapFolder),
    declarations: `${declarations.join("\n")}\n`,
    refusal,
    inputs: [...files.keys()],
  };
}

function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join("\n");
}

/** The kernels stand inside a function, where no bundler turns their `const` into a slower `var`. */
async function moduleLines(
  { lines, signatures, constants }: Translation,
  checked: Translation,
): Promise<Line[]> {
  const small = await loadEsbuild().transform(`return ($host) => {"use strict";${textOf(checked.lines)}}`, {
    minify: true,
  });
  return [
    ...Object.entries(constants).map(([name, value]) => ({ text: `export const ${name} = ${value};` })),
    { text: `export const kernels = { base64: $base64, signatures: ${JSON.stringify(signatures)},` },
    { text: `get checked() { ${CHECKS_LABEL}: return ${JSON.stringify(small.code)}; },` },
    { text: "createTs($host) {" },
    ...lines,
    { text: "} };" },
  ];
}

function declare({ signatures, constants }: Translation): string[] {
  const typeOfLiteral = (value: string): string =>
    /^(true|false)$/.test(value) ? "boolean" : /\dn/.test(value) ? "bigint" : "number";
  return [
    ...Object.entries(constants).map(([name, value]) => `export const ${name}: ${typeOfLiteral(value)};`),
    "export interface Exports {",
    ...Object.entries(signatures).map(([name, signature]) => `  ${declareMember(name, signature)};`),
    "}",
    'export const kernels: import("halyard").KernelModule<Exports>;',
  ];
}

function declareMember(name: string, { parameters, result }: Signature): string {
  if (parameters === undefined) return `readonly ${name}: ${typeOf(result)}`;
  const list = parameters.map(([parameter, type]): string => {
    if (typeof type === "string") return `${parameter}: ${typeOf(type)}`;
    return `${parameter}: ArrayLike<${type.array.startsWith("Big") ? "bigint" : "number"}>`;
  });
  return `${name}(${list.join(", ")}): ${typeOf(result)}`;
}

function typeOf(type: ValueType): string {
  if (typeof type !== "string") return type.array;
  if (type === "void") return type;
  return type === "bool" ? "boolean" : isLong(type) ? "bigint" : "number";
}

function sourceMapOf(lines: readonly Line[], files: ReadonlyMap<string, string>, folder: string): string {
  const texts = [...files.values()];
  const mappings = lines.map(({ from }): SourceMapSegment[] => {
    const file = from === undefined ? -1 : texts.indexOf(from.range.source.text);
    if (from === undefined || file < 0) return [];
    const { source, start } = from.range;
    return [[0, file, source.lineAt(start) - 1, source.columnAt() - 1]];
  });
  const sources = [...files.keys()].map((path) => relative(folder, path).replaceAll("\\", "/"));
  return JSON.stringify({ version: 3, sources, names: [], mappings: encode(mappings) });
}
