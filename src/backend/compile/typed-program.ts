// What AssemblyScript's own compiler decides about a kernel without SIMD: which code is reached, and each
// expression's type, conversion and constant value. The translator repeats none of that reasoning.
import * as as from "assemblyscript";
import { type KernelSource, runCompiler } from "./assemble.js";

/** The package declares its enums `const`, which hides them from a file that is compiled on its own. */
export const { CommonFlags, Constraints, DiagnosticCategory, ExpressionRunnerFlags, SourceKind, TypeKind } =
  as as unknown as Record<string, Record<string, number>>;

export interface Note {
  type: as.Type;
  /** The type that the place where it stands converts it to. */
  wanted: as.Type;
  constant: number | bigint | null;
  /** What a name refers to, or the function that a call runs. */
  element: as.Element | null;
}

/** Something that the `ts` backend cannot do exactly as WebAssembly does. */
export class Refusal extends Error {
  constructor({ range }: Pick<as.Node, "range">, reason: string) {
    super(`${fileOf(range)}:${range.source.lineAt(range.start)}: ${reason}`);
  }
}

export function fileOf({ source }: as.Range): string {
  return source.normalizedPath.replace("~lib/", "");
}

export function unwrap(node: as.Expression): as.Expression {
  return node instanceof as.ParenthesizedExpression ? unwrap(node.expression) : node;
}

export class TypedProgram extends as.Compiler {
  /** Globals and top-level statements, in the order in which they run. */
  readonly startUp: (as.Global | as.Statement)[] = [];
  /** Elements that some file knows by another name, which a local variable there might have. */
  readonly renamed: Set<as.Element> = new Set();
  /** By node, and then by the type arguments of the function around it. */
  private readonly notes: Map<as.Node, Map<string, Note>> = new Map();
  private readonly texts: ReadonlySet<string>;

  constructor(program: as.Program, texts: Iterable<string>) {
    super(program);
    this.texts = new Set(texts);
  }

  /** False for the standard library. */
  isOwn(node: as.Node): boolean {
    return this.texts.has(node.range.source.text);
  }

  /** Undefined for code that is never reached. */
  noteOn(node: as.Node, within: as.Function | null): Note | undefined {
    return this.notes.get(node)?.get(String(within?.typeArguments ?? ""));
  }

  override compileExpression(expression: as.Expression, wanted: as.Type, constraints: number = 0): number {
    if (!this.isOwn(expression)) return super.compileExpression(expression, wanted, constraints);
    const node = unwrap(expression);
    const note = this.open(node);
    const conversions = Constraints.ConvImplicit | Constraints.ConvExplicit;
    // The conversion is held back, so that the expression's own type can be seen.
    let code = super.compileExpression(node, wanted, constraints & ~conversions);
    note.type = note.wanted = this.currentType;
    note.constant = this.fold(code, note.type);
    this.resolve(node, note);
    if (constraints & conversions && note.type !== wanted.nonNullableType) {
      code = this.convertExpression(
        code,
        note.type,
        wanted,
        !!(constraints & Constraints.ConvExplicit),
        node,
      );
      this.currentType = wanted;
    }
    return constraints & Constraints.MustWrap ? this.ensureSmallIntegerWrap(code, this.currentType) : code;
  }

  override convertExpression(
    code: number,
    from: as.Type,
    to: as.Type,
    isCast: boolean,
    node: as.Node,
  ): number {
    const converted = super.convertExpression(code, from, to, isCast, node);
    const note = this.noteOn(unwrap(node), this.currentFlow.sourceFunction);
    if (note?.wanted !== from || to === as.Type.void) return converted;
    note.wanted = to;
    if (note.constant !== null) Object.assign(note, { type: to, constant: this.fold(converted, to) });
    return converted;
  }

  override compileCallDirect(...call: Parameters<as.Compiler["compileCallDirect"]>): number {
    const [callee, , node] = call;
    const note = this.noteOn(node, this.currentFlow.sourceFunction);
    if (note !== undefined && node instanceof as.CallExpression) note.element = callee;
    return super.compileCallDirect(...call);
  }

  override compileStatement(statement: as.Statement): number {
    if (this.isOwn(statement)) this.open(statement);
    return super.compileStatement(statement);
  }

  override compileTopLevelStatement(statement: as.Statement, body: number[]): void {
    super.compileTopLevelStatement(statement, body);
    if (this.notes.has(statement)) this.startUp.push(statement);
  }

  override compileGlobal(global: as.Global): boolean {
    const isNew = !global.is(CommonFlags.Compiled);
    const isCompiled = super.compileGlobal(global);
    if (isNew && this.isOwn(global.declaration)) this.startUp.push(global);
    return isCompiled;
  }

  private open(node: as.Node): Note {
    const note: Note = { type: as.Type.void, wanted: as.Type.void, constant: null, element: null };
    const instances = this.notes.get(node) ?? new Map<string, Note>();
    this.notes.set(node, instances.set(String(this.currentFlow.sourceFunction.typeArguments ?? ""), note));
    return note;
  }

  private resolve(node: as.Expression, note: Note): void {
    if (node instanceof as.CallExpression) {
      const prototype = this.lookUp(node.expression);
      note.element ??= prototype;
    } else if (node instanceof as.BinaryExpression && as.operatorTokenToString(node.operator) === "=") {
      // The compiler never treats an assignment's target as an expression.
      const target = unwrap(node.left);
      this.open(target).element = this.lookUp(target);
    } else if (node instanceof as.IdentifierExpression || node instanceof as.PropertyAccessExpression) {
      note.element = this.lookUp(node);
    }
  }

  private lookUp(node: as.Expression): as.Element | null {
    const { resolver, currentFlow } = this;
    const { currentThisExpression, currentElementExpression } = resolver;
    const quietly: number = 1;
    const element = resolver.lookupExpression(node, currentFlow, as.Type.auto, quietly);
    Object.assign(resolver, { currentThisExpression, currentElementExpression });
    if (element !== null && (node as as.IdentifierExpression).text !== element.name)
      this.renamed.add(element);
    return element;
  }

  private fold(code: number, type: as.Type): number | bigint | null {
    if (!type.isIntegerValue && !type.isFloatValue) return null;
    const wrapped = this.ensureSmallIntegerWrap(code, type);
    const value = this.module.runExpression(wrapped, ExpressionRunnerFlags.PreserveSideeffects);
    if (!value) return null;
    if (type.isFloatValue) return type.size === 32 ? as.getConstValueF32(value) : as.getConstValueF64(value);
    const isSigned = type.isSignedIntegerValue;
    if (type.size < 64) return isSigned ? as.getConstValueI32(value) : as.getConstValueI32(value) >>> 0;
    const bits =
      (BigInt(as.getConstValueI64High(value)) << 32n) | BigInt(as.getConstValueI64Low(value) >>> 0);
    return isSigned ? bits : BigInt.asUintN(64, bits);
  }
}

/** Compiles a kernel that is known to be sound with SIMD, and hands its program to `read`. */
export async function readTypedProgram<Result>(
  source: KernelSource,
  texts: Iterable<string>,
  read: (program: TypedProgram) => Result,
): Promise<Result> {
  let parsed: as.Program | undefined;
  const afterInitialize = (program: as.Program): never => {
    parsed = program;
    throw new Error("the rest is done here");
  };
  await runCompiler(source, ["--disable", "simd"], { afterInitialize }).catch((error: unknown): void => {
    if (parsed === undefined) throw error;
  });
  const program = parsed as as.Program;
  program.options.noAssert = false;
  const typed = new TypedProgram(program, texts);
  const module = typed.compile();
  try {
    for (const { category, range, message } of program.diagnostics) {
      if (category !== DiagnosticCategory.Error || range === null) continue;
      throw new Refusal(
        { range },
        `${message} Put SIMD in "if (ASC_FEATURE_SIMD) { ... }", above a scalar loop.`,
      );
    }
    return read(typed);
  } finally {
    module.dispose();
  }
}
