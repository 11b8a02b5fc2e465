// Generated from src/ by build.sh.
/** net.wasm, which scripts/compile.js embeds in dist/. */
export declare const NET_BASE64: string;
