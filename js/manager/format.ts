// What writing and reading a manager's save share. docs/manager.md describes the format.

export const FORMAT = 'entity-wasm/manager';
export const VERSION = 2;

/** In a component's data, the key of what a Map or Set holds. No field has it: data escapes its own "$" keys. */
export const CONTENTS = '$';

/** The contents in a component's saved data, if it has any. */
export function savedContents(data: unknown): unknown[] | undefined {
  const contents = (data as { [CONTENTS]?: unknown } | null)?.[CONTENTS];
  return Array.isArray(contents) ? contents : undefined;
}
