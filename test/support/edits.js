// What editors, players and accidents do to a saved JSON text.
import fc from 'fast-check';

const reversed = (_, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).reverse())
    : value;
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const harmlessEdits = (text) => [
  `\uFEFF${text}`,
  `\r\n${text.replaceAll('\n', '\r\n')}\r\n`,
  JSON.stringify(JSON.parse(text), null, '\t'),
  JSON.stringify(JSON.parse(text), reversed),
  text.replace(/[\u0080-\uffff]/g, escaped),
];

const TOKENS = [
  'null',
  '0',
  '-1',
  '2',
  '7',
  '1.5',
  '1e999',
  '4294967296',
  '""',
  '"NaN"',
  '"id"',
  '"$"',
  '"__proto__"',
  'true',
  '[]',
  '{}',
  '[[1]]',
  ',',
  '}',
  '',
];

/** The text with a few of its tokens replaced. */
export function mutationsOf(text) {
  const tokens = text.match(/"(?:[^"\\]|\\.)*"|[\w.+-]+|\S/g);
  const change = fc.tuple(fc.nat({ max: tokens.length - 1 }), fc.constantFrom(...TOKENS, ...tokens));
  return fc
    .array(change, { minLength: 1, maxLength: 2 })
    .map((changes) => Object.assign([...tokens], Object.fromEntries(changes)).join(' '));
}
