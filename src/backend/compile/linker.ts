import * as as from "assemblyscript";
import { MAX_FILES } from "./numbers.js";
import { CommonFlags, fileOf, Refusal, type TypedProgram } from "./typed-program.js";

/** What a function does to memory, without the functions that it calls. */
export interface Effects {
  readonly callees: Set<as.Function>;
  /** The classes in whose objects it stores references. Null stands for a global. */
  readonly holders: Set<as.Class | null>;
  allocates: boolean;
}

/** What AssemblyScript allows as a name, but JavaScript's strict mode forbids or the translated code needs. */
const RESERVED: RegExp =
  /^(\$.*|eval|arguments|await|yield|let|static|package|private|protected|public|implements|interface|NaN|Infinity|Math|Number|String|BigInt|Object|DataView|ArrayBuffer|((Big)?(Int|Uint|Float)\d+)?Array)$/;

/** For a parameter or a local variable. */
export function localName(name: string): string {
  return RESERVED.test(name) ? `${name}$` : name;
}

/** Names the parts of all a kernel's files for one scope, and gathers the functions and classes in use. */
export class Linker {
  readonly program: TypedProgram;
  /** With assertions and bounds checks. */
  readonly isChecked: boolean;
  /** Grows while the functions in it are translated. */
  readonly functions: Set<as.Function> = new Set();
  /** The files that places refer to. */
  readonly files: string[] = [];
  private readonly names: Map<as.Element, string> = new Map();
  private readonly taken: Set<string> = new Set();
  private readonly effects: Map<as.Function | null, Effects> = new Map();

  constructor(program: TypedProgram, isChecked: boolean) {
    this.program = program;
    this.isChecked = isChecked;
  }

  place({ range }: as.Node): string {
    if (!this.files.includes(fileOf(range))) this.files.push(fileOf(range));
    return String(range.source.lineAt(range.start) * MAX_FILES + this.files.indexOf(fileOf(range)));
  }

  nameOf(element: as.Element): string {
    const known = this.names.get(element);
    if (known !== undefined) return known;
    const declared = element instanceof as.Function ? element.prototype : element;
    const isFree =
      !RESERVED.test(declared.name) && !this.taken.has(declared.name) && !this.program.renamed.has(declared);
    const name = isFree ? declared.name : `${declared.name}$${this.names.size}`;
    this.taken.add(name);
    this.names.set(element, name);
    return name;
  }

  /** The name to call it by. */
  call(callee: as.Function, caller: Effects): string {
    this.functions.add(callee);
    caller.callees.add(callee);
    return callee.is(CommonFlags.Instance) && !callee.typeArguments?.length
      ? callee.declaration.name.text
      : this.nameOf(callee);
  }

  /** The name to construct it by. */
  construct(made: as.Class, node: as.Node, caller: Effects): string {
    if (!this.program.isOwn(made.declaration))
      throw new Refusal(node, `the ts backend has no ${made.prototype.name}`);
    const { extendsType, implementsTypes, isGeneric } = made.declaration as as.ClassDeclaration;
    if (extendsType || implementsTypes || isGeneric || made.operatorOverloads?.size) {
      throw new Refusal(node, "the ts backend has no base classes, interfaces, generic classes or operators");
    }
    this.call(made.constructorInstance as as.Function, caller);
    return this.nameOf(made);
  }

  effectsOf(within: as.Function | null): Effects {
    const effects = this.effects.get(within) ?? {
      callees: new Set(),
      holders: new Set(),
      allocates: false,
    };
    this.effects.set(within, effects);
    return effects;
  }

  /** Whether a call can allocate, and whether something that outlives the call can come to refer to that. */
  memoryUse(exported: as.Function): { allocates: boolean; keeps: boolean } {
    const reached = new Set([exported]);
    const lasting = this.lastingClasses();
    const use = { allocates: false, keeps: false };
    for (const callee of reached) {
      const { callees, holders, allocates } = this.effectsOf(callee);
      for (const next of callees) reached.add(next);
      use.allocates ||= allocates;
      use.keeps ||= [...holders].some((holder) => holder === null || lasting.has(holder));
    }
    return use;
  }

  /** The classes of the objects that globals can lead to. */
  private lastingClasses(): Set<as.Class | null> {
    const globals = this.program.startUp.filter((step) => step instanceof as.Global);
    const classes = new Set(globals.map((global) => global.type.getClass()));
    for (const holder of classes) {
      if (holder === null) continue;
      const types = [...(holder.typeArguments ?? []), ...fieldsOf(holder).map((field) => field.type)];
      for (const type of types) classes.add(type.getClass());
    }
    return classes;
  }
}

export function fieldsOf(holder: as.Class): as.Property[] {
  return [...(holder.members?.values() ?? [])].flatMap((member) =>
    member instanceof as.PropertyPrototype && member.instance?.isField ? [member.instance] : [],
  );
}
