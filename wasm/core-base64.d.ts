// Generated from src/ by build.sh.
/** core.wasm, which scripts/compile.js embeds in dist/. */
export declare const CORE_BASE64: string;
