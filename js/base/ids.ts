/** What a question or a removal accepts: a missing id is just a miss. */
export type MaybeId = number | null | undefined;

export const MAX_ID = 2 ** 32 - 1;

/** True for what could be an entity id. Anything else is a miss, never another entity's id. */
export function isId(id: unknown): id is number {
  return typeof id === 'number' && id >>> 0 === id && id !== 0;
}
