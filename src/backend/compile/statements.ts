import * as as from "assemblyscript";
import { Expressions } from "./expressions.js";
import { fieldsOf, localName } from "./linker.js";
import { kindOf, literal } from "./numbers.js";
import { CommonFlags, Refusal } from "./typed-program.js";

/** A line of JavaScript, and what the source map leads to from it. */
export interface Line {
  readonly text: string;
  readonly from?: as.Node;
}

/** Translates one function, or the top level, to lines. Code that is never reached is left out. */
export class Statements extends Expressions {
  definition(): Line[] {
    const defined = this.within as as.Function;
    const from = defined.declaration as as.FunctionDeclaration;
    const isConstructor = defined.is(CommonFlags.Constructor);
    if (from.body === null && !isConstructor) throw new Refusal(from, "a kernel cannot import from its host");
    if (defined.signature.hasRest) throw new Refusal(from, "the ts backend has no rest parameters");
    const parameters = from.signature.parameters.map(({ name, initializer }) =>
      this.isReached(initializer)
        ? `${localName(name.text)} = ${this.value(initializer)}`
        : localName(name.text),
    );
    const body = from.body instanceof as.BlockStatement ? from.body.statements : [];
    return [
      { text: `${this.heading(defined)}(${parameters.join(", ")}) {`, from },
      ...(isConstructor ? this.fields(defined.parent as as.Class) : []),
      ...body.flatMap((statement) => this.statement(statement)),
      { text: "}" },
    ];
  }

  /** `const` lets V8 compile an array's address and length into the code; `var` saves a test on each read. */
  global(global: as.Global): Line {
    const { initializerNode: initializer, declaration: from } = global;
    if (global.is(CommonFlags.Ambient)) throw new Refusal(from, "a kernel cannot import from its host");
    const value = initializer === null ? literal(0, kindOf(global.type)) : this.value(initializer);
    const keyword = global.is(CommonFlags.Const) ? "const" : "var";
    return { text: `${keyword} ${this.linker.nameOf(global)} = ${value};`, from };
  }

  statement(from: as.Statement | null): Line[] {
    if (!this.isReached(from) || from instanceof as.TypeDeclaration) return [];
    const around = (heading: string, body: as.Statement | null): Line[] => [
      { text: `${heading} {`, from },
      ...this.inside(body),
      { text: "}" },
    ];
    if (from instanceof as.BlockStatement) return around("", from);
    if (from instanceof as.IfStatement) {
      const condition = this.value(from.condition);
      if (condition === "false") return this.statement(from.ifFalse);
      const otherwise = this.inside(from.ifFalse).length > 0 ? around("else", from.ifFalse) : [];
      return [...around(`if (${condition})`, from.ifTrue), ...otherwise];
    }
    if (from instanceof as.WhileStatement) return around(`while (${this.value(from.condition)})`, from.body);
    if (from instanceof as.DoStatement) {
      const ending = { text: `while (${this.optional(from.condition) || "false"});`, from: from.condition };
      return [...around("do", from.body), ending];
    }
    if (from instanceof as.ForStatement) {
      const start = from.initializer === null ? "" : this.simple(from.initializer);
      return around(
        `for (${start}; ${this.optional(from.condition)}; ${this.optional(from.incrementor)})`,
        from.body,
      );
    }
    if (from instanceof as.SwitchStatement) {
      const cases = from.cases.flatMap(({ label, statements }): Line[] => [
        { text: label === null ? "default: {" : `case ${this.value(label)}: {`, from: label ?? from },
        ...statements.flatMap((statement) => this.statement(statement)),
        { text: "}" },
      ]);
      return [{ text: `switch (${this.value(from.condition)}) {`, from }, ...cases, { text: "}" }];
    }
    return [{ text: `${this.simple(from)};`, from }];
  }

  private heading(defined: as.Function): string {
    if (defined.is(CommonFlags.Constructor)) return "constructor";
    const name = this.linker.call(defined, this.linker.effectsOf(null));
    if (!defined.is(CommonFlags.Instance)) return `function ${name}`;
    if (defined.is(CommonFlags.Get)) return `get ${name}`;
    return defined.is(CommonFlags.Set) ? `set ${name}` : name;
  }

  private fields(made: as.Class): Line[] {
    const isParameter = (field: as.Property): boolean => field.prototype.parameterIndex >= 0;
    const fields = fieldsOf(made).sort((one, other) => Number(isParameter(other)) - Number(isParameter(one)));
    return fields.map((field: as.Property): Line => {
      const initializer = field.initializerNode;
      const initial = initializer === null ? literal(0, kindOf(field.type)) : this.optional(initializer);
      return {
        text: `this.${field.name} = ${isParameter(field) ? localName(field.name) : initial};`,
        from: field.declaration,
      };
    });
  }

  /** The compiler enters the block of a branch or a loop without treating it as a statement. */
  private inside(body: as.Statement | null): Line[] {
    if (!(body instanceof as.BlockStatement)) return this.statement(body);
    return body.statements.flatMap((statement) => this.statement(statement));
  }

  private optional(node: as.Expression | null): string {
    return this.isReached(node) ? this.value(node) : "";
  }

  private simple(node: as.Statement): string {
    if (node instanceof as.ExpressionStatement || node instanceof as.VoidStatement) {
      return this.value(node.expression);
    }
    if (node instanceof as.VariableStatement) {
      const [first] = node.declarations;
      const keyword = first.is(CommonFlags.Const) ? "const" : first.is(CommonFlags.Let) ? "let" : "var";
      const declarations = node.declarations.map(({ name, initializer }) =>
        initializer === null ? localName(name.text) : `${localName(name.text)} = ${this.value(initializer)}`,
      );
      return `${keyword} ${declarations.join(", ")}`;
    }
    if (node instanceof as.ReturnStatement) return `return ${this.optional(node.value)}`;
    if (node instanceof as.BreakStatement && node.label === null) return "break";
    if (node instanceof as.ContinueStatement && node.label === null) return "continue";
    if (node instanceof as.ThrowStatement) {
      const [message = null] = node.value instanceof as.NewExpression ? node.value.args : [];
      return `$trap(${this.optional(message) || '"thrown"'}, ${this.place(node)})`;
    }
    if (node instanceof as.EmptyStatement) return "";
    throw new Refusal(node, "the ts backend cannot translate this statement");
  }
}
