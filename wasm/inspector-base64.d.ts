// Generated from src/ by build.sh.
/** inspector.wasm, which scripts/compile.js embeds in dist/. */
export declare const INSPECTOR_BASE64: string;
