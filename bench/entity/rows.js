import { against } from '../row.js';

export default [
  against('map', 'get, 500 alive', 'get_500', 3),
  against('map', 'get, 10,000 alive', 'get_10k', 3),
  against('map', 'has, 10,000 alive', 'has_10k'),
  against('map', 'remove + create, 500 alive', 'turnover_500', 2),
  against('map', 'remove + create, 10,000 alive', 'turnover_10k', 2),
  against('map', 'remove + create, 500 short-lived among 50,000 that stay', 'turnover_lapping', 2),
  against('map', 'remove + create at random, 500 alive', 'random_turnover_500', 1.5),
  against('map', 'remove + create at random, 10,000 alive', 'random_turnover_10k', 1.5),
  against('map', 'remove + create new objects of eight shapes, 500 alive', 'mixed_turnover_500', 1.5),
  against('map', 'remove + create new objects of eight shapes, 10,000 alive', 'mixed_turnover_10k', 1.5),
  against('map', 'remove + create with onRemove, 500 alive', 'hooked_turnover_500'),
  against('map', 'remove + create with onRemove, 10,000 alive', 'hooked_turnover_10k'),
  against('map', 'each, 500 of one type', 'each_500', 0.7),
  against('map', 'each, 10,000 of one type', 'each_10k', 0.7),
  against('map', 'each after a remove + create, 500 of one type', 'each_after_change_500', 0.7),
  against('map', 'each after a remove + create, 10,000 of one type', 'each_after_change_10k', 0.7),
  against('map', 'each for three types in turn, 500 alive', 'each_of_three_500', 0.7),
  against('map', 'each for three types in turn, 10,000 alive', 'each_of_three_10k', 0.7),
  against('map', 'a walk of _registry, 500 alive', 'registry_500'),
  against('map', 'a walk of _registry, 10,000 alive', 'registry_10k'),
];
