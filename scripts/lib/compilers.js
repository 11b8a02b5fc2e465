// Finds the few packages that make dist/, so that `npm pack` works in a fresh clone without every development tool.
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from './programs.js';
import { installInto } from './setup.js';

/** tsconfig.json looks for React's types in both places. */
const COMPILERS = ['typescript', 'esbuild', '@types/react'];

/** Returns a `require` that finds TypeScript and esbuild. Installs them into build/ if the project lacks them. */
export function findCompilers() {
  const isInstalled = (name) => existsSync(join(ROOT, 'node_modules', name));
  if (COMPILERS.every(isInstalled)) return createRequire(join(ROOT, 'package.json'));

  const folder = join(ROOT, 'build', 'compilers');
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  mkdirSync(folder, { recursive: true });
  // npm keeps the versions and hashes that it finds in the lock file, and drops what nothing asks for.
  copyFileSync(join(ROOT, 'package-lock.json'), join(folder, 'package-lock.json'));
  installInto(folder, Object.fromEntries(COMPILERS.map((name) => [name, devDependencies[name]])));
  return createRequire(join(folder, 'package.json'));
}
