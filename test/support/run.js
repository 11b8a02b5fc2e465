import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../../scripts/lib/programs.js';

// Under the test runner, this variable would make a child Node report to it in place of printing.
const { NODE_TEST_CONTEXT: _, ...inherited } = process.env;

/** The environment for a child process. */
export const CHILD_ENV = inherited;

/** Runs a program and returns what it prints. A failure throws, with all of its output. */
export function run(program, args, cwd = ROOT) {
  try {
    return execFileSync(program, args, { cwd, env: CHILD_ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch (error) {
    throw new Error(`${program} failed:\n${error.stdout}\n${error.stderr}`);
  }
}

/** Runs a module's source in a fresh Node. */
export const runModule = (source, flags = [], cwd = ROOT) =>
  run(process.execPath, [...flags, '--input-type=module', '-e', source], cwd);

/** Runs one of the project's development tools. */
export const runTool = (name, args, cwd) => run(join(ROOT, 'node_modules', '.bin', name), args, cwd);
