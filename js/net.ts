/** @module entity-wasm/net */
export { type Difference, diff } from './net/diff.js';
export { mirror, type Receiver } from './net/mirror.js';
export type { ReplicationOptions } from './net/protocol.js';
export { replicate, type Sender } from './net/replicate.js';
export { type ExportOptions, exportState, type ImportOptions, importState } from './net/state.js';
