/**
 * The object behind a Vue proxy, or the object itself. Users' components can be made reactive, so
 * one may arrive in either form. What was given is kept, for its writes to be seen, and this is compared.
 */
export function unwrap<T extends object>(object: T): T {
  const inner = (object as { __v_raw?: T }).__v_raw;
  const wraps = inner && inner !== object && Object.getPrototypeOf(inner) === Object.getPrototypeOf(object);
  return wraps ? unwrap(inner) : object;
}

/** Whether they are one object, wrapped or not. */
export function isSame(a: object | null | undefined, b: object): boolean {
  return a != null && (a === b || unwrap(a) === unwrap(b));
}
