import { expect, test } from 'vitest';
import { lint } from '../../src/index.ts';
import { knowHow } from '../support/memory.js';

function findings(lessons) {
  const text = knowHow({ lessons: lessons.map((lesson) => `- 2026-01-05 ${lesson}`).join('\n') });
  return lint(text, { schema: 'know-how', git: false }).messages.map(({ ruleId }) => ruleId);
}

test.each([
  [['[Tone] Be brief', '[tone] Be kind', '【ＴＯＮＥ】Be exact'], ['lesson-promotion']],
  [['[标题] 不用缩写', '[标题] 不超过 20 个字', '[标题] 不加句号', '[标题] 写明对象'], ['lesson-promotion']],
  [['[C] Free it', '[C++] Own it', '[C#] Dispose of it'], []],
  [['[tone] Be brief', '[tone] Be kind', '[tone] **be  brief**.'], ['lesson-upkeep']],
  [['[标题] 不超过 20 个字', '[结构] 不超过２０个字。'], ['lesson-upkeep']],
  [['[size] Keep x < 5', '[limit] Keep x > 5', '[a] Use 1.5', '[b] Use 15', '[c] Use 1 5'], []],
])('%j gives %j', (lessons, ruleIds) => {
  expect(findings(lessons)).toEqual(ruleIds);
});

test('thirty lessons pass, and more give one finding', () => {
  const lessons = (length) => Array.from({ length }, (_, index) => `[kind ${index}] Lesson ${index}`);
  expect([30, 31, 40].map((count) => findings(lessons(count)))).toEqual([[], ['lesson-upkeep'], ['lesson-upkeep']]);
});
