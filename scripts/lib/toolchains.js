// The other Nodes and the package managers that the tests run. They are installed into build/ and not as
// devDependencies, where their `npm` would take the place of the real one in every script.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, ROOT } from './programs.js';
import { installInto, step } from './setup.js';

/** `variable` is the environment variable that may hold the path of such a Node. */
const NODES = {
  old: { version: '20.9', variable: 'OLD_NODE' },
  new: { version: '26', variable: 'NEW_NODE' },
};

/** The versions are exact because no lock file holds them. */
const MANAGERS = {
  'npm-10': { source: 'npm:npm@10.9.11', script: 'bin/npm-cli.js' },
  'npm-11': { source: 'npm:npm@11.21.3', script: 'bin/npm-cli.js' },
  'npm-12': { source: 'npm:npm@12.2.3', script: 'bin/npm-cli.js' },
  'pnpm-10': { source: 'npm:pnpm@10.34.10', script: 'bin/pnpm.cjs' },
  'pnpm-12': { source: 'npm:pnpm@12.30.1', script: 'bin/pnpm.mjs' },
};

const MANAGERS_FOLDER = join(ROOT, 'build', 'managers');

const folderOf = ({ version }) => join(ROOT, 'build', `node-${version}`);
const pathOf = (node) => process.env[node.variable] ?? join(folderOf(node), 'bin', 'node');

/** The path of the `old` or the `new` Node. */
export const nodePath = (age) => pathOf(NODES[age]);

/** The path of the script that starts a package manager, such as `npm-12`. */
export const managerPath = (name) => join(MANAGERS_FOLDER, 'node_modules', name, MANAGERS[name].script);

function installNodes() {
  const missing = Object.values(NODES).filter((node) => !existsSync(pathOf(node)));
  const unavailable = missing.filter(({ variable }) => variable in process.env || !findProgram('micromamba'));
  if (unavailable.length > 0) {
    console.error(
      'The tests need other versions of Node. Name them as below, or unset these and install micromamba:\n',
    );
    for (const { variable, version } of unavailable) console.error(`  export ${variable}=<path of node ${version}>`);
    process.exit(1);
  }
  for (const node of missing) {
    console.log(`Installing Node ${node.version} with micromamba.`);
    step('micromamba', ['create', '-q', '-y', '-p', folderOf(node), '-c', 'conda-forge', `nodejs=${node.version}`]);
  }
}

function installManagers() {
  const isCurrent = ([name, { source }]) => {
    const manifest = join(MANAGERS_FOLDER, 'node_modules', name, 'package.json');
    return existsSync(manifest) && source.endsWith(`@${JSON.parse(readFileSync(manifest, 'utf8')).version}`);
  };
  const managers = Object.entries(MANAGERS);
  if (managers.every(isCurrent)) return;
  installInto(MANAGERS_FOLDER, Object.fromEntries(managers.map(([name, { source }]) => [name, source])));
}

/** Installs what is missing, or exits and names it. */
export function installToolchains() {
  installNodes();
  installManagers();
}
