// The other Nodes, the package managers and the older React that the tests run. They are installed into build/ and not
// as devDependencies, where they would take the place of the real `npm` in every script, or clash with the newer React.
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

const OLD_REACT = { react: '18.3.1', 'react-dom': '18.3.1' };

const MANAGERS_FOLDER = join(ROOT, 'build', 'managers');
export const OLD_REACT_FOLDER = join(ROOT, 'build', 'old-react');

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

/** `sources` are as in a package.json, and each ends in an exact version. */
function installExactly(folder, sources) {
  const isCurrent = ([name, source]) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && source.split('@').at(-1) === JSON.parse(readFileSync(manifest, 'utf8')).version;
  };
  if (!Object.entries(sources).every(isCurrent)) installInto(folder, sources);
}

export const installOldReact = () => installExactly(OLD_REACT_FOLDER, OLD_REACT);

/** Installs what is missing, or exits and names it. */
export function installToolchains() {
  installNodes();
  const managers = Object.entries(MANAGERS).map(([name, { source }]) => [name, source]);
  installExactly(MANAGERS_FOLDER, Object.fromEntries(managers));
  installOldReact();
}
