// A list is looked up word by word, and is also spelt out inside larger patterns. Both must find the same.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WordList } from '../../src/language/word-list.ts';
import { seeded } from '../support/arbitraries.js';

const PIECES = [...'aAbsSiI1_-.(é É ßıжЖσςΣ密钥を토❌', 'ab', 'to do'];
const joined = (limits) => fc.array(fc.constantFrom(...PIECES), limits).map((pieces) => pieces.join(''));
const word = joined({ minLength: 1, maxLength: 3 }).filter((it) => it === it.trim());
const listAndTexts = fc.array(word, { minLength: 1, maxLength: 6 }).chain((all) => {
  const part = fc.oneof(joined({ maxLength: 2 }), fc.constantFrom(...all, ...all.map((it) => it.toUpperCase())));
  const text = fc.array(part, { maxLength: 6 }).map((parts) => parts.join(''));
  return fc.tuple(fc.constant(all), fc.array(text, { minLength: 1, maxLength: 3 }));
});

test('a list finds what its pattern finds, text after text', () => {
  const property = fc.property(listAndTexts, ([all, texts]) => {
    const list = new WordList(all);
    const pattern = (source) => new RegExp(source, 'gi');
    for (const text of texts) {
      const found = text.match(pattern(list.source)) ?? [];
      expect(list.allIn(text)).toEqual(found);
      expect(list.within((any) => any).allIn(text)).toEqual(found);
      expect(list.split(text)).toEqual(text.split(pattern(list.source)));
      expect(list.starts(text)).toBe(pattern(`^${list.source}`).test(text));
      expect(list.ends(text)).toBe(pattern(`${list.source}$`).test(text));
    }
  });
  fc.assert(property, seeded(300));
});

test('a word is found at the end of a long text, and again after a short one', () => {
  const list = new WordList(['to do', '待办']);
  const long = `${'x '.repeat(5000)}TO DO 待办`;
  expect([long, 'to doubt', long].map((text) => list.allIn(text))).toEqual([['TO DO', '待办'], [], ['TO DO', '待办']]);
});
