// The oldest React that the package supports. It goes in build/, where it cannot clash with the newer.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.js';
import { installInto } from './setup.js';

/** It is exact because no lock file holds it. */
const VERSION = '18.3.1';

export const OLD_REACT_FOLDER = join(ROOT, 'build', 'old-react');

function isInstalled(name) {
  const manifest = join(OLD_REACT_FOLDER, 'node_modules', name, 'package.json');
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === VERSION;
}

export function installOldReact() {
  const packages = { react: VERSION, 'react-dom': VERSION };
  if (!Object.keys(packages).every(isInstalled)) installInto(OLD_REACT_FOLDER, packages);
}
