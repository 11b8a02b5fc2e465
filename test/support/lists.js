// Ways to make a list. It imports nothing, so that it serves every build of the package.

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const words = (text) => text.split(' ');

/** The ids that a query matches, in the order that `each` visits them. */
export function loopOrder(query) {
  const ids = [];
  query.each((id) => ids.push(id));
  return ids;
}

/** The ids of all entities, the disabled too, in the order of their rows. */
export const storageOrder = (world) => loopOrder(world.query().includeDisabled());
