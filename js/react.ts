/** @module entity-wasm/react */
export { useComponent, useQuery, useResource } from './react/hooks.js';
