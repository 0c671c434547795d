import * as as from "assemblyscript";
import type { Signature, ValueType } from "../kernel-module.js";
import { shapeOf } from "./library.js";
import { Linker } from "./linker.js";
import { convert, HELPERS, isLong, kindOf, wrap } from "./numbers.js";
import { type Line, Statements } from "./statements.js";
import { CommonFlags, Refusal, SourceKind, type TypedProgram } from "./typed-program.js";

export interface Translation {
  /** The body of a function that takes `$host` and returns the exports. */
  readonly lines: readonly Line[];
  readonly signatures: Readonly<Record<string, Signature>>;
  /** The exported numbers that are known at build time, as literals. */
  readonly constants: Readonly<Record<string, string>>;
}

/** A whole kernel, with the files that it imports, as JavaScript. */
export function translate(program: TypedProgram, isChecked: boolean): Translation {
  const linker = new Linker(program, isChecked);
  const top = new Statements(linker, null);
  const constantOf = (step: unknown): string | null => {
    if (!(step instanceof as.Global) || !step.is(CommonFlags.Const) || step.initializerNode === null)
      return null;
    return top.noteOn(step.initializerNode).constant === null ? null : top.value(step.initializerNode);
  };
  const exported = exportsOf(program);
  const constants: Record<string, string> = {};
  const members: Line[] = [];
  for (const [name, element] of exported) {
    const constant = constantOf(element);
    if (constant !== null) constants[name] = constant;
    else members.push({ text: `${member(name, element, linker)},` });
  }
  const startUp = program.startUp.flatMap((step): Line[] => {
    if (!(step instanceof as.Global)) return top.statement(step);
    return constantOf(step) === null ? [top.global(step)] : [];
  });
  const lines = [...definitions(linker), ...startUp, { text: "return {" }, ...members, { text: "};" }];
  const signatures: Record<string, Signature> = {};
  for (const [name, element] of exported)
    if (!(name in constants)) signatures[name] = signatureOf(element, linker);
  return {
    lines: [{ text: `const $files = ${JSON.stringify(linker.files)};` }, ...helpersFor(lines), ...lines],
    signatures,
    constants,
  };
}

function exportsOf({ program, resolver }: TypedProgram): Map<string, as.Function | as.Global> {
  const exported = new Map<string, as.Function | as.Global>();
  const files = [...program.filesByName.values()].filter(
    ({ source }) => source.sourceKind === SourceKind.UserEntry,
  );
  for (const file of files) {
    for (const [name, element] of file.exports ?? []) {
      if (element instanceof as.Global) exported.set(name, element);
      else if (element instanceof as.FunctionPrototype && !element.is(CommonFlags.Generic)) {
        exported.set(name, resolver.resolveFunction(element, null) as as.Function);
      }
    }
    files.push(...(file.exportsStar ?? []).filter((other) => !files.includes(other)));
  }
  return exported;
}

/** Arguments are brought into their types just as WebAssembly does it. */
function member(name: string, element: as.Function | as.Global, linker: Linker): string {
  if (element instanceof as.Global) {
    const value = linker.nameOf(element);
    return element.is(CommonFlags.Const) ? `${name}: ${value}` : `get ${name}() { return ${value}; }`;
  }
  const kinds = element.signature.parameterTypes.map(kindOf);
  const names = kinds.map((_kind, index) => `$${index}`);
  const args = kinds.map((kind, index): string => {
    if (kind === "reference") return names[index];
    if (kind === "bool") return convert(wrap(names[index], "i32"), "i32", kind);
    return wrap(isLong(kind) ? names[index] : `+${names[index]}`, kind);
  });
  return `${name}: (${names.join(", ")}) => ${linker.call(element, linker.effectsOf(null))}(${args.join(", ")})`;
}

function definitions(linker: Linker): Line[] {
  const functions: Line[] = [];
  const classes = new Map<as.Element, Line[]>();
  for (const defined of linker.functions) {
    const lines = new Statements(linker, defined).definition();
    const owner = defined.is(CommonFlags.Instance) ? defined.signature.thisType?.getClass() : null;
    if (owner) classes.set(owner, [...(classes.get(owner) ?? []), ...lines]);
    else functions.push(...lines);
  }
  const declared = [...classes].flatMap(([owner, lines]): Line[] => [
    { text: `class ${linker.nameOf(owner)} {` },
    ...lines,
    { text: "}" },
  ]);
  return [...declared, ...functions];
}

function helpersFor(lines: readonly Line[]): Line[] {
  const used = new Set(lines.flatMap(({ text }) => text.match(/\$\w+/g) ?? []));
  const helpers: Line[] = used.has("$array") ? [{ text: "var $array;" }] : [];
  for (const name of used) {
    if (!(name in HELPERS)) continue;
    for (const other of HELPERS[name].match(/\$\w+/g) ?? []) used.add(other);
    helpers.push({ text: `const ${name} = ${HELPERS[name].replace(/\s+/g, " ")};` });
  }
  return helpers;
}

function signatureOf(element: as.Function | as.Global, linker: Linker): Signature {
  const { declaration } = element;
  if (element instanceof as.Global) {
    return { result: valueTypeOf(element.type, declaration), isFixed: element.is(CommonFlags.Const) };
  }
  const { parameterTypes, returnType, requiredParameters } = element.signature;
  if (requiredParameters < parameterTypes.length) {
    throw new Refusal(declaration, "an exported function cannot have optional parameters");
  }
  return {
    parameters: parameterTypes.map((type, index) => [
      element.getParameterName(index),
      valueTypeOf(type, declaration),
    ]),
    result: valueTypeOf(returnType, declaration),
    ...linker.memoryUse(element),
  };
}

function valueTypeOf(type: as.Type, node: as.Node): ValueType {
  if (!type.isReference) return kindOf(type);
  const shape = shapeOf(type);
  if (shape === null || shape.className === "Array" || type.isNullableReference) {
    throw new Refusal(
      node,
      `only numbers, typed arrays and static arrays of numbers pass in and out, not ${type}`,
    );
  }
  return { array: shape.className, isStatic: shape.family === "static" };
}
