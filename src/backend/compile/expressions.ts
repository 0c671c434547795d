import * as as from "assemblyscript";
import {
  type ArrayShape,
  asText,
  callFunction,
  callMemory,
  callMethod,
  isText,
  type LibraryCall,
  newArray,
  shapeOf,
  stored,
  whyRefused,
} from "./library.js";
import { type Effects, type Linker, localName } from "./linker.js";
import { convert, isFloat, isLong, type Kind, kindOf, literal, operate, wrap } from "./numbers.js";
import { CommonFlags, type Note, Refusal, unwrap } from "./typed-program.js";

const COMPARISON: RegExp = /^([<>]=?|[=!]==?)$/;
const MEMORY_FUNCTION: RegExp = /(?:^|\/)assembly\/shared\/memory\/(\w+)$/;

/** Translates the expressions of one function, or of the top level. */
export class Expressions {
  protected readonly linker: Linker;
  protected readonly within: as.Function | null;
  private readonly effects: Effects;

  constructor(linker: Linker, within: as.Function | null) {
    this.linker = linker;
    this.within = within;
    this.effects = linker.effectsOf(within);
  }

  isReached(node: as.Node | null): node is as.Node {
    return node !== null && this.linker.program.noteOn(unwrap(node), this.within) !== undefined;
  }

  noteOn(node: as.Node): Note {
    const note = this.linker.program.noteOn(unwrap(node), this.within);
    if (note === undefined) throw new Refusal(node, "the ts backend cannot translate this");
    return note;
  }

  /** As the type that its place wants. */
  value(node: as.Expression): string {
    const note = this.noteOn(node);
    if (note.constant !== null) return literal(note.constant, kindOf(note.type));
    return convert(this.translate(unwrap(node), note), kindOf(note.type), kindOf(note.wanted));
  }

  protected place(node: as.Node): string {
    return this.linker.place(node);
  }

  private kind(node: as.Expression): Kind {
    return kindOf(this.noteOn(node).wanted);
  }

  private truth(node: as.Expression): string {
    return convert(this.value(node), this.kind(node), "bool");
  }

  private translate(node: as.Expression, note: Note): string {
    if (node instanceof as.ThisExpression || node instanceof as.NullExpression) return node.text;
    if (node instanceof as.IdentifierExpression) return this.variable(node, note);
    if (node instanceof as.PropertyAccessExpression) return this.property(node, note);
    if (node instanceof as.ElementAccessExpression) {
      return kindOf(note.type) === "bool" ? `(${this.element(node)} !== 0)` : this.element(node);
    }
    if (node instanceof as.BinaryExpression) return this.binary(node, note);
    if (node instanceof as.UnaryExpression) return this.unary(node, note);
    if (node instanceof as.CallExpression) return this.call(node, note);
    if (node instanceof as.AssertionExpression) {
      const value = this.value(node.expression);
      const isChecked = node.toType === null && this.linker.isChecked;
      return isChecked ? `(${value} ?? $fail("unexpected null", ${this.place(node)}))` : value;
    }
    if (node instanceof as.TernaryExpression) {
      const branches = [node.ifThen, node.ifElse].filter((branch) => this.isReached(branch));
      const [first, second] = branches.map((branch) => this.value(branch));
      const condition = this.value(node.condition);
      return second === undefined ? `(${condition}, ${first})` : `(${condition} ? ${first} : ${second})`;
    }
    if (node instanceof as.CommaExpression) return `(${this.list(node.expressions)})`;
    if (node instanceof as.StringLiteralExpression) return JSON.stringify(node.value);
    return this.allocation(node, note);
  }

  private list(nodes: readonly as.Expression[]): string {
    return nodes.map((node) => this.value(node)).join(", ");
  }

  private allocation(node: as.Expression, { type }: Note): string {
    this.effects.allocates = true;
    const shape = shapeOf(type);
    if (node instanceof as.NewExpression) {
      if (shape !== null) return newArray(shape, this.list(node.args) || "0");
      return `new ${this.linker.construct(type.getClass() as as.Class, node, this.effects)}(${this.list(node.args)})`;
    }
    if (node instanceof as.ArrayLiteralExpression && shape !== null) {
      const values = node.elementExpressions.map((element) => stored(this.value(element), shape));
      return `${shape.className}.of(${values.join(", ")})`;
    }
    if (node instanceof as.TemplateLiteralExpression && node.tag === null) {
      const texts = node.expressions.map((part) => ` + ${this.text(part)} + `);
      return `(${node.parts.map((part, index) => JSON.stringify(part) + (texts[index] ?? "")).join("")})`;
    }
    throw new Refusal(node, "the ts backend has no function values, object literals or instanceof");
  }

  private text(node: as.Expression): string {
    if (isText(this.noteOn(node).wanted)) return this.value(node);
    if (this.kind(node) === "reference")
      throw new Refusal(node, "the ts backend prints only numbers and text");
    return asText(this.value(node), this.kind(node));
  }

  private variable(node: as.Expression, { element }: Note): string {
    if (element instanceof as.Local) return localName(element.name);
    if (element instanceof as.Global && this.linker.program.isOwn(element.declaration)) {
      return this.linker.nameOf(element);
    }
    throw new Refusal(node, `the ts backend cannot use ${node.range.toString()} as a value`);
  }

  private property(node: as.PropertyAccessExpression, note: Note): string {
    const { element } = note;
    const property = element instanceof as.PropertyPrototype ? element.instance : element;
    if (!(property instanceof as.Property) || !this.isReached(node.expression))
      return this.variable(node, note);
    const isLength = property.name === "length" && shapeOf(this.noteOn(node.expression).type) !== null;
    if (!isLength && !this.linker.program.isOwn(property.declaration)) {
      throw new Refusal(node, whyRefused(property.internalName));
    }
    if (!isLength && !property.isField) {
      for (const accessor of [property.getterInstance, property.setterInstance]) {
        if (accessor) this.linker.call(accessor, this.effects);
      }
    }
    return `${this.value(node.expression)}.${property.name}`;
  }

  private shape(array: as.Expression): ArrayShape {
    const shape = shapeOf(this.noteOn(array).type);
    if (shape === null) throw new Refusal(array, "the ts backend can index only arrays");
    return shape;
  }

  private element(node: as.ElementAccessExpression): string {
    this.shape(node.expression);
    const [array, index] = [this.value(node.expression), this.value(node.elementExpression)];
    if (!this.linker.isChecked) return `${array}[${index}]`;
    if (/^[\w$.]+$/.test(array)) return `${array}[$at(${array}, ${index}, ${this.place(node)})]`;
    return `($array = ${array})[$at($array, ${index}, ${this.place(node)})]`;
  }

  /** Like AssemblyScript, `a[i] += x` works out `a[i]` twice. */
  private assign(left: as.Expression, value: string, kind: Kind): string {
    const target = unwrap(left);
    const holder = (target as Partial<as.PropertyAccessExpression>).expression ?? null;
    const { element } = this.noteOn(target);
    if (kind === "reference" && !(element instanceof as.Local)) {
      const isNewObject = holder instanceof as.ThisExpression && this.within?.is(CommonFlags.Constructor);
      if (element instanceof as.Global) this.effects.holders.add(null);
      else if (!isNewObject) this.effects.holders.add(this.noteOn(holder as as.Node).type.getClass());
    }
    if (target instanceof as.ElementAccessExpression) {
      const shape = this.shape(target.expression);
      // A typed array takes 32 bits, but the assignment's own value is what it kept of them.
      const kept = shape.family === "typed" ? convert(value, kind, shape.element) : value;
      const text = `(${this.element(target)} = ${stored(kept, shape)})`;
      return kind === "bool" ? `(${text} !== 0)` : text;
    }
    if (this.isReached(holder) && shapeOf(this.noteOn(holder).type) !== null) {
      throw new Refusal(target, "the ts backend cannot set an array's length; use push and pop");
    }
    return `(${this.translate(target, this.noteOn(target))} = ${value})`;
  }

  private binary(node: as.BinaryExpression, note: Note): string {
    const operator = as.operatorTokenToString(node.operator);
    const { left, right } = node;
    if (operator === "=") return this.assign(left, this.value(right), this.kind(right));
    if (operator === "&&" || operator === "||") {
      const sides = [left, right].filter((side) => this.isReached(side));
      const isLogical = kindOf(note.type) === "bool";
      return `(${sides.map((side) => (isLogical ? this.truth(side) : this.value(side))).join(` ${operator} `)})`;
    }
    const kind = this.kind(left);
    const [first, second] = [this.value(left), this.value(right)];
    if (kind === "reference") this.checkPlainOperator(node, operator);
    if (COMPARISON.test(operator)) return `(${first} ${operator.replace(/^([=!])=$/, "$1==")} ${second})`;
    const plain = operator.replace("=", "");
    const result =
      kind === "reference" ? `(${first} + ${second})` : operate(first, plain, second, kind, this.place(node));
    if (result === null) {
      const advice = plain === "**" ? "multiply, or use JSMath.pow" : "cast to i32 first";
      throw new Refusal(node, `${plain} on ${kind} differs between the backends; ${advice}`);
    }
    return plain === operator ? result : this.assign(left, result, kind);
  }

  /** Objects are compared by identity, and text is compared or joined. Classes with operators are refused. */
  private checkPlainOperator(node: as.BinaryExpression, operator: string): void {
    if (isText(this.noteOn(node.left).type)) this.effects.allocates = true;
    else if (!/^[=!]=/.test(operator)) throw new Refusal(node, "the ts backend has no overloaded operators");
  }

  private unary(node: as.UnaryExpression, note: Note): string {
    const operator = as.operatorTokenToString(node.operator);
    const [value, kind] = [this.value(node.operand), this.kind(node.operand)];
    if (operator === "!") return `(!${value})`;
    if (kind === "bool" || kind === "reference" || operator === "typeof") {
      throw new Refusal(node, `the ts backend cannot apply ${operator} to a ${kind}`);
    }
    if (operator.length === 1) return operator === "+" ? value : wrap(`${operator}${value}`, kind);
    const one = literal(1, kind);
    const change = (old: string): string =>
      this.assign(node.operand, wrap(`${old} ${operator[0]} ${one}`, kind), kind);
    if (node instanceof as.UnaryPrefixExpression || note.type === as.Type.void) return change(value);
    if (isFloat(kind)) return `(($) => (${change(`($ = ${value})`)}, $))()`;
    return wrap(`${change(value)} ${operator === "++" ? "-" : "+"} ${one}`, kind);
  }

  private call(node: as.CallExpression, note: Note): string {
    const { element } = note;
    const callee = unwrap(node.expression);
    const receiver = callee instanceof as.PropertyAccessExpression ? callee.expression : null;
    const prototype = element instanceof as.Function ? element.prototype : element;
    if (!(prototype instanceof as.FunctionPrototype)) {
      throw new Refusal(node, "the ts backend has no function values or base classes");
    }
    const isOwn = this.linker.program.isOwn(prototype.declaration);
    const inMemory = MEMORY_FUNCTION.exec(prototype.internalName)?.[1];
    if (isOwn && inMemory === undefined) {
      const name = this.linker.call(element as as.Function, this.effects);
      const object = prototype.is(CommonFlags.Instance) ? `${this.value(receiver as as.Expression)}.` : "";
      return `${object}${name}(${this.list(node.args)})`;
    }
    const name = prototype.internalName.replace("~lib/", "");
    const args = node.args.filter((arg) => this.isReached(arg));
    const call: LibraryCall = {
      args: /^(builtins\/(changetype|load|store)|memory|heap)/.test(name)
        ? []
        : args.map((arg) => this.value(arg)),
      kinds: args.map((arg) => this.kind(arg)),
      result: kindOf(note.type),
      place: this.place(node),
      isChecked: this.linker.isChecked,
    };
    let text: string | null;
    if (inMemory !== undefined) {
      if (inMemory === "reserve") this.effects.allocates = true;
      text = callMemory(inMemory, this.shape(inMemory === "reserve" ? node : args[0]), call);
    } else if (this.isReached(receiver)) {
      if (prototype.name === "set") this.checkSet(receiver, args[0]);
      text = this.method(receiver, prototype.name, call);
    } else text = callFunction(name, call);
    if (text === null) throw new Refusal(node, whyRefused(name));
    return text;
  }

  /** JavaScript wraps a float where WebAssembly saturates, and never mixes bigints with numbers. */
  private checkSet(receiver: as.Expression, source: as.Expression): void {
    const [to, from] = [receiver, source].map((array) => shapeOf(this.noteOn(array).type)?.element);
    if (to === undefined || from === undefined) return;
    if (isLong(to) !== isLong(from) || (isFloat(from) && !isFloat(to))) {
      throw new Refusal(source, `set() from ${from} to ${to} differs between the backends; cast in a loop`);
    }
  }

  private method(receiver: as.Expression, name: string, call: LibraryCall): string | null {
    const { type } = this.noteOn(receiver);
    const shape = shapeOf(type);
    if (/toString|slice|subarray|push|sort/.test(name)) this.effects.allocates = true;
    if (shape === null) return name === "toString" && call.args.length === 0 ? this.text(receiver) : null;
    if (name === "push" || call.kinds.includes("reference")) {
      if (shape.family !== "typed") this.effects.holders.add(type.getClass());
    }
    return callMethod(this.value(receiver), shape, name, call);
  }
}
