// With `node --import`, makes every `require` of React give the older one, in the tests and in the package alike.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { OLD_REACT_FOLDER } from '../../../scripts/lib/old-react.js';
import './dom.js';

const require = createRequire(import.meta.url);
const requireOld = createRequire(join(OLD_REACT_FOLDER, 'package.json'));

for (const name of ['react', 'react-dom/client', 'react-dom/server']) {
  requireOld(name);
  require.cache[require.resolve(name)] = require.cache[requireOld.resolve(name)];
}
// Without the folder, `requireOld` would find the project's own React above it.
assert.match(require('react').version, /^18\./);
