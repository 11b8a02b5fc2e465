/**
 * A new function with the same source, which may use nothing but its arguments. V8 treats a closure's arrays as
 * constants only while it is the one closure of its function, and that is worth up to 4×. A game writes each system
 * out, so each gets its own copy here.
 */
export const ownCopy = (factory) => new Function(`return ${factory} // ${Math.random()}`)();
