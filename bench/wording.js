// How the tables and the chart write numbers and names.

export const figure = (value) => Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString('en-US');

/** A rival that is another entry of ours goes by the entry's name. */
export const nameOf = ({ library, entry }) => (library === 'entity-wasm' ? entry : library);

/**
 * What our bulk calls are shown against, or '' for a row without them. `results` are one row's, a runtime each;
 * their fastest rivals may differ.
 */
export function bulkNote(results) {
  const shown = results.flatMap(({ bulk, rivals }) => (bulk ? rivals.slice(0, 1) : []));
  if (shown.length === 0) return '';
  const alike = shown.every(({ calls }) => calls === shown[0].calls);
  const kinds = new Set(shown.map(({ library, calls }) => (alike ? `${calls} calls` : `${calls} calls in ${library}`)));
  return `our bulk calls against ${alike ? 'their ' : ''}${[...kinds].join(' or ')}`;
}
