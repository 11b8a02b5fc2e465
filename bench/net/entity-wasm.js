import replication from './replication.js';
import wholeWorlds from './whole-worlds.js';

export default { ...replication, ...wholeWorlds };
