/**
 * The object behind a Vue proxy, or the object itself. A reactive component may arrive in either form. Callers store
 * the form that they were given, so that Vue sees their writes, and compare the unwrapped objects.
 */
export function unwrap<T extends object>(object: T): T {
  // Vue's `toRaw` reads this property. Importing that would make Vue a dependency.
  const inner = (object as { __v_raw?: T }).__v_raw;
  const isProxy = inner && inner !== object && Object.getPrototypeOf(inner) === Object.getPrototypeOf(object);
  return isProxy ? unwrap(inner) : object;
}

/** Whether they are one object, wrapped or not. */
export function isSame(a: object | null | undefined, b: object): boolean {
  return a != null && (a === b || unwrap(a) === unwrap(b));
}
