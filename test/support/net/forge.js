// Edits messages as a hostile peer would, who knows how to put the checksum right.

/** Returns the bytes, with the checksum that js/net/envelope.ts expects. */
function resealed(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = bytes.length;
  for (let at = 4; at < bytes.length; at += at + 4 <= bytes.length ? 4 : 1) {
    sum = Math.imul(sum ^ (at + 4 <= bytes.length ? view.getInt32(at, true) : bytes[at]), 0x85ebca6b);
    sum ^= sum >>> 15;
  }
  if (bytes.length >= 4) view.setInt32(0, sum, true);
  return bytes;
}

/** `change` gets the message's JSON, to change in place, and its sections. It may return other sections. */
export function forged(message, change) {
  const bytes = Buffer.from(message);
  const end = 12 + bytes.readUInt32LE(8);
  const preface = end > 12 ? JSON.parse(bytes.subarray(12, end)) : [[]];
  const sections = change(preface, bytes.subarray(end)) ?? bytes.subarray(end);
  const json = Buffer.from(JSON.stringify(preface));
  bytes.writeUInt32LE(json.length, 8);
  return resealed(Buffer.concat([bytes.subarray(0, 12), json, Buffer.from(sections)]));
}

const varint = (number) => (number > 127 ? [(number & 127) | 128, ...varint(number >>> 7)] : [number]);

/** A section with no values. */
export function section(number, ids, count = ids.length) {
  const steps = ids.map((id, i) => (id - (ids[i - 1] ?? 0)) | 0);
  return [number, count, ...steps.map((step) => ((step << 1) ^ (step >> 31)) >>> 0)].flatMap(varint);
}

const ODD_VALUES = [null, -1, 0, 1, 2, 1.5, 2 ** 32, '', 'x', true, [], [[]], {}, { $: 'object', id: 1 }, { $: 1 }];

/** One random edit, to the JSON or to the sections. */
export function mutated(message, dice) {
  return forged(message, (preface, sections) => {
    const bytes = [...sections];
    const at = dice.below(bytes.length);
    const edits = [
      () => bytes.splice(at, 1, dice.below(256)),
      () => bytes.splice(at, 1, bytes[at] ^ (1 << dice.below(8))),
      () => bytes.splice(at, 1, dice.below(4)),
      () => bytes.splice(at, dice.below(9), ...bytes.slice(dice.below(at)).slice(0, dice.below(9))),
      () => bytes.splice(at),
      () => {
        let [list, i] = [preface, dice.below(preface.length)];
        while (list[i]?.length > 0 && Array.isArray(list[i]) && !dice.oneIn(5))
          [list, i] = [list[i], dice.below(list[i].length)];
        list[i] = dice.oneIn(3) ? dice.pick(list) : dice.pick(ODD_VALUES);
      },
    ];
    dice.pick(edits)();
    return bytes;
  });
}
