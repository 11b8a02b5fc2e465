import { againstOwn, alone, threaded } from '../row.js';

const bySize = (make) => [make('100,000', '100k'), { ...make('1,000,000', '1m'), large: true }];

export default [
  ...bySize((size, key) => alone(`destroy + spawn + add in order, ${size}`, `calls_${key}`, 'churn_in_order')),
  ...bySize((size, key) => alone(`destroy + spawn + add at random, ${size}`, `calls_${key}`, 'churn_at_random')),
  ...bySize((size, key) => alone(`a whole each() over 10 matches among ${size}`, `rare_${key}`, 'rare_query')),
  threaded(
    againstOwn('snapshot + restore 100,000, against two copies', 'rollback_100k', 'rollback', 'two_copies', 1 / 3),
  ),
];
