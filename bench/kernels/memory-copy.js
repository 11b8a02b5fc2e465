import copies from '../race/memory-copy.js';

export default { move: copies.move, move_back: copies.move };
