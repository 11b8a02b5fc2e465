import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.js';

/** The files under a folder whose names match, as paths from the project's root. */
export function filesIn(folder, pattern) {
  const names = readdirSync(join(ROOT, folder), { recursive: true });
  return names
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))
    .sort();
}

export const testsIn = (...folders) => folders.flatMap((folder) => filesIn(join('test', folder), /\.test\.js$/));
