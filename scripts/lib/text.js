// Writes wasm modules as text that gzip does well on. compileText in js/core/wasm/loader.ts reads it, and has the format.

/** The characters that need no escape in a string, from the commonest in minified JavaScript to the rarest. */
const CHARACTERS = 'tersoni(). ,a=hlucdf{};p:mygw0bv][?>&1k2xO!+A|#jI3NEMS4-C<_TR6PUFLBD*8/q9V5WzG7YHJZKQX^%@~';
const BASE = CHARACTERS.length - 2;

const digitsOf = (code) =>
  (code < BASE ? '' : CHARACTERS[BASE - 1 + Math.floor(code / BASE)]) + CHARACTERS[code % BASE];

/** Takes out the bytes that follow a local.get, a local.set or a local.tee, or a byte that looks like one. */
function split(bytes) {
  const [rest, locals] = [[], []];
  for (let i = 0; i < bytes.length; i++) {
    rest.push(bytes[i]);
    if (bytes[i] >= 0x20 && bytes[i] <= 0x22 && i + 1 < bytes.length) locals.push(bytes[++i]);
  }
  return { rest, locals };
}

/** Returns the text of each module, and the alphabet that they share. */
export function encodeModules(modules) {
  const parts = modules.map(split);
  const counts = new Array(256).fill(0);
  for (const { rest } of parts) for (const byte of rest) counts[byte]++;
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const textOf = (codes) => codes.map(digitsOf).join('');
  return {
    alphabet: CHARACTERS + textOf(ranked),
    texts: parts.map(({ rest, locals }) => textOf([...rest.map((byte) => ranked.indexOf(byte)), ...locals.reverse()])),
  };
}
