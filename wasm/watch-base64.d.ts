// Generated from src/ by build.sh.
/** watch.wasm, which scripts/compile.js embeds in dist/. */
export declare const WATCH_BASE64: string;
