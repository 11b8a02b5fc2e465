// What writing and reading a manager's save share. docs/classes.md describes the format.

export const FORMAT = 'entity-wasm/manager';
export const VERSION = 3;

/** The type string of a manager's entities in its world. */
export const ENTITY_TYPE = 'ManagerEntity';

/** In a component's data, the key for the items of a Map or a Set. A field that is named "$" is saved as "$$". */
export const CONTENTS = '$';

/** The items of a Map or a Set in a component's saved data, if it has any. */
export function savedContents(data: unknown): unknown[] | undefined {
  const contents = (data as { [CONTENTS]?: unknown } | null)?.[CONTENTS];
  return Array.isArray(contents) ? contents : undefined;
}

/** The mark for a component that is the very instance that an earlier entity has. */
export const SAME = 'same';
