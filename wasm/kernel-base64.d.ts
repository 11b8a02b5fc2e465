// Generated from src/ by build.sh.
/** kernel.wasm, which scripts/compile.js embeds in dist/. */
export declare const KERNEL_BASE64: string;
