// Statistics of a table's rows. They are worked out here, so that neither side reports on itself.

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The mean length of the vector that each row has from `start` up to `end`. */
export const meanLength = (rows, start, end) => mean(rows.map((row) => Math.hypot(...row.slice(start, end))));

/** The mean number of other rows within reach. A row starts with its position. */
export function meanNeighbours(rows, dimensions, reach) {
  const sorted = rows.toSorted((a, b) => a[0] - b[0]);
  const [x, y, z] = [0, 1, 2].map((axis) => Float64Array.from(sorted, (row) => (axis < dimensions ? row[axis] : 0)));
  let pairs = 0;
  for (let i = 0; i < x.length; i++) {
    for (let j = i + 1; j < x.length && x[j] - x[i] <= reach; j++) {
      if ((x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 + (z[j] - z[i]) ** 2 <= reach ** 2) pairs++;
    }
  }
  return (2 * pairs) / rows.length;
}
