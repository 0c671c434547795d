// Names for a kernel's WebAssembly functions, which profilers and stack traces show.
import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";

const CUSTOM_SECTION = 0;
const FUNCTION_NAMES = 1;
const IN_KIT: RegExp = /^(?:.*node_modules\/halyard|~lib\/halyard)\/(?=assembly\/)/;

/**
 * The standard name section, with each function as `name (file:line)`. The compiler's own comes only with
 * `--debug`, and has no lines. Call it after optimisation, which inlines and reorders functions.
 */
export function nameSection(module: binaryen.Module, program: as.Program): Uint8Array {
  const functions = Array.from({ length: module.getNumFunctions() }, (_none, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  );
  const inBinaryOrder = [...functions.filter(({ body }) => !body), ...functions.filter(({ body }) => body)];
  const names = inBinaryOrder.flatMap(({ name }, index): number[] => [
    ...unsigned(index),
    ...sized([...Buffer.from(describe(name, program))]),
  ]);
  const subsection = [FUNCTION_NAMES, ...sized([...unsigned(functions.length), ...names])];
  return Uint8Array.from([CUSTOM_SECTION, ...sized([...sized([...Buffer.from("name")]), ...subsection])]);
}

function describe(internalName: string, program: as.Program): string {
  // The compiler and the optimiser both derive functions, and name them after the original.
  const element = program.instancesByName.get(internalName.replace(/^byn-split-\w+-\w\$|@\w+$/g, ""));
  if (!(element instanceof as.Function)) return internalName;
  const { source, start } = element.declaration.name.range;
  const owner = element.parent instanceof as.Class ? `${element.parent.prototype.name}.` : "";
  const file = source.normalizedPath.replace(IN_KIT, "halyard/");
  return `${owner}${element.prototype.name} (${file}:${source.lineAt(start)})`;
}

function sized(bytes: readonly number[]): number[] {
  return [...unsigned(bytes.length), ...bytes];
}

/** LEB128. */
function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}
