// The file that is being built: its name, its lines as the author sees them, and errors that point into it.
import type { Node } from '@babel/types';

export const DIRECTIVE = 'use kernel';

/** For text that another tool has rewritten: the author's line for a line (from 1) and a column (from 0) of that text. */
export type OriginalLine = (line: number, column: number) => number;

interface Position {
  readonly line: number;
  readonly column: number;
}

/** What the build step throws for code that it refuses. */
export class BuildError extends Error {
  override readonly name: string = 'BuildError';
  /** As Rollup and Vite read it, to show a frame. It is a position in the text that was given, with the column from 0. */
  readonly loc: Position & { readonly file: string };

  constructor(message: string, loc: BuildError['loc']) {
    super(message);
    this.loc = loc;
  }
}

/** A node that another Babel plugin made has no position. */
const NOWHERE: Position = { line: 1, column: 0 };

export class Source {
  constructor(
    readonly file: string,
    private readonly originalLine: OriginalLine = (line) => line,
  ) {}

  lineOf(node: Node): number {
    const { line, column } = node.loc?.start ?? NOWHERE;
    return this.originalLine(line, column);
  }

  /** Makes the error, which the caller throws. */
  refuse(node: Node, problem: string): BuildError {
    return this.refuseAt(node.loc?.start ?? NOWHERE, problem);
  }

  refuseAt({ line, column }: Position, problem: string): BuildError {
    const { file } = this;
    return new BuildError(`${file}:${this.originalLine(line, column)}: ${problem}`, { file, line, column });
  }
}
