import { expect, test } from 'vitest';
import { coverage, similarity, WordingIndex, wordingOf } from '../../src/language/similarity.ts';

const alike = (one, other) => similarity(wordingOf(one), wordingOf(other));

test.each([
  ['Buffering the whole file', 'buffer the entire files'],
  ['Turning off the cache', '**Disabled** caching.'],
  ['Retries were stopped', 'stop retrying'],
  ['ＡＰＩ ２', 'api 2'],
  ['把整个文件读进内存', '将全部文件加载到内存'],
  ['サーバーの設定を削除する', 'サーバ設定を消す'],
])('%s says the same as %s', (one, other) => {
  expect(alike(one, other)).toBe(1);
});

test.each([
  ['Buffering the whole file', 'Polling a queue'],
  ['标题不超过二十个字', '章节按读者角色划分'],
  ['アップロード', 'ロード'],
  ['会议', '议会'],
  ['', ''],
])('%s shares nothing with %s', (one, other) => {
  expect(alike(one, other)).toBe(0);
});

test('coverage has a direction, and may draw on several texts', () => {
  const [short, long, rest] = ['red fox', 'red fox, grey wolf', 'grey wolf'].map(wordingOf);
  expect([coverage(short, long), coverage(long, short), coverage(long, short, rest)]).toEqual([1, 0.5, 1]);
});

test('the index gives a few candidates, the one with the rare term first', () => {
  const index = new WordingIndex();
  for (let number = 0; number < 1000; number++) index.add(wordingOf(`raise limit ${number}`), number);
  const candidates = index.candidates(wordingOf('raise limit 777'));
  expect(candidates[0]).toBe(777);
  expect(candidates.length).toBeLessThan(50);
  expect(index.candidates(wordingOf('unrelated'))).toEqual([]);
});
