/** Joins chunks of text into lines, split on line feeds only, in time linear in the input. */
export class LineSplitter {
  /** The text after the last line feed. */
  unfinished: string = "";

  push(chunk: string): string[] {
    const lines = chunk.split("\n");
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() as string;
    return lines;
  }
}
