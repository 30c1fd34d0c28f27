import data from '../../schemas/data/secrets.json' with { type: 'json' };

/** Whether a pair of letters is common in words, by `pairIndex`. */
const commonPairs = new Uint8Array(32 * 32);
const pairIndex = (left: number, right: number): number => (left % 32) * 32 + (right % 32);
for (const row of data.letterPairs) {
  // A row is a letter and the letters that commonly follow it.
  for (let index = 1; index < row.length; index++) commonPairs[pairIndex(row.charCodeAt(0), row.charCodeAt(index))] = 1;
}

/** Enough to judge any value, so that the cost does not grow with its length. */
const SAMPLE = 96;

function classOf(code: number): 'lower' | 'upper' | 'digit' | 'other' {
  if (code >= 97 && code <= 122) return 'lower';
  if (code >= 65 && code <= 90) return 'upper';
  return code >= 48 && code <= 57 ? 'digit' : 'other';
}

/**
 * The share of neighbouring characters that would be odd in a word: a letter by a digit, a capital after a small
 * letter, or a rare pair of letters. Names in code score under 0.3 and random text 0.5 to 0.8, even when it happens
 * to lack a digit or a case.
 */
export function roughness(value: string): number {
  let pairs = 0;
  let odd = 0;
  for (let index = 1; index < Math.min(value.length, SAMPLE); index++) {
    const leftCode = value.charCodeAt(index - 1);
    const rightCode = value.charCodeAt(index);
    const left = classOf(leftCode);
    const right = classOf(rightCode);
    if (left === 'other' || right === 'other' || (left === 'digit' && right === 'digit')) continue;
    pairs++;
    if (left === 'digit' || right === 'digit' || (left === 'lower' && right === 'upper')) odd++;
    else if (!commonPairs[pairIndex(leftCode, rightCode)]) odd++;
  }
  return odd / Math.max(pairs, 5);
}

/** Hexadecimal text or a UUID, perhaps after a name: the shape that secrets share with hashes and ids. */
export function isDigest(value: string): boolean {
  return /(?:^|[^a-z\d])(?:0x)?(?:[a-f\d]{16,}|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12})$/i.test(value);
}

/** Whether a machine seems to have made the value. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  // No letter at all, or a short stretch repeated.
  if (!/[a-z]/i.test(sample) || /^(.{2,12}?)\1{3}/.test(sample)) return false;
  // Short text is rough by chance more often, and small letters alone are never very rough.
  const needed = sample.length < 16 ? 0.45 : /^[a-z]+$/.test(sample) ? 0.3 : 0.37;
  return isDigest(sample) || (roughness(sample) >= needed && !isMadeOfWords(sample));
}

/** Capitals and numbers make a name rough, but leave its words whole: `rejectsJwtOlderThan15Min`. */
function isMadeOfWords(value: string): boolean {
  const words = (value.match(/(?:[A-Z]|(?<![A-Za-z\d])[a-z])[a-z]{2,}/g) ?? []).filter(
    (word) => roughness(word) <= (word.length > 4 ? 0.2 : 0),
  );
  return words.length > 1 && words.join('').length >= 0.65 * value.replace(/[^a-z]/gi, '').length;
}
