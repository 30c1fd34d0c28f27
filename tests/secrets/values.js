// Made-up credentials, assembled at run time from seeded random characters.
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';

export function values(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const from = (alphabet) => (length) => Array.from({ length }, () => pick(alphabet)).join('');
  const mixed = from(LOWER + UPPER + DIGITS);
  const hex = from(DIGITS + 'abcdef');
  const digits = (length) => pick('123456789') + from(DIGITS)(length - 1);
  const word = () => pick(['Walnut', 'Glacier', 'Otter', 'Cobalt', 'Meadow', 'Lantern']);
  return {
    mixed,
    hex,
    digits,
    word,
    lower: from(LOWER),
    letters: from(LOWER + UPPER),
    upper: from(UPPER + DIGITS),
    urlSafe: (length) => from(LOWER + UPPER + DIGITS + '-_')(length - 1) + mixed(1),
    base64: (length) => mixed(1) + from(LOWER + UPPER + DIGITS + '+/')(length - 1),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    chosen: () => word() + pick('!@#$%&*') + digits(4),
    marked: () => mixed(3) + pick('!#%^&*') + mixed(4) + digits(1) + pick('!#%^(=?') + mixed(4),
  };
}

export const encode = (text, encoding = 'base64') => Buffer.from(text).toString(encoding);
export const fenced = (text) => '```\n' + text + '\n```';
