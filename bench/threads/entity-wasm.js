import { nearestOther, pairs, separate } from '../grids/ours/frames.js';
import { call } from '../rules/call.js';

export default { move: call, separate, nearest: nearestOther, pairs };
