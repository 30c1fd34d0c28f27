import { entries } from './vocabulary.ts';

/** For each letter, the letters that commonly follow it in a word. */
const followers = new Map(entries('letterPairs').map((row) => [row.charAt(0), row.slice(1)]));

/** Enough to judge any value, so that the cost does not grow with its length. */
const SAMPLE = 96;

type CharClass = 'lower' | 'upper' | 'digit' | 'other';

function classOf(char: string): CharClass {
  if (char >= 'a' && char <= 'z') return 'lower';
  if (char >= 'A' && char <= 'Z') return 'upper';
  return char >= '0' && char <= '9' ? 'digit' : 'other';
}

/**
 * The share of neighbouring characters that would be odd in a word: a letter by a digit, a capital after a small
 * letter, or a rare pair of letters. Names in code score under 0.3 and random text 0.5 to 0.8, even when it happens
 * to lack a digit or a case.
 */
export function roughness(value: string): number {
  const sample = value.slice(0, SAMPLE);
  const lower = sample.toLowerCase();
  let pairs = 0;
  let odd = 0;
  let previous: CharClass = 'other';
  for (let index = 0; index < sample.length; index++) {
    const [left, right] = [previous, classOf(sample.charAt(index))];
    previous = right;
    if (left === 'other' || right === 'other' || (left === 'digit' && right === 'digit')) continue;
    pairs++;
    if (left === 'digit' || right === 'digit' || (left === 'lower' && right === 'upper')) odd++;
    else if (!followers.get(lower.charAt(index - 1))?.includes(lower.charAt(index))) odd++;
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
  if (!/[a-z]/i.test(sample) || new Set(sample).size < Math.min(7, sample.length - 2)) return false;
  // Short text is rough by chance more often, and small letters alone are never very rough.
  const needed = sample.length < 16 ? 0.45 : /^[a-z]+$/.test(sample) ? 0.3 : 0.37;
  return roughness(sample) >= needed || isDigest(sample);
}
