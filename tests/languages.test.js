import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addNames, languageFiles } from '../scripts/languages.js';
import { lint, parse } from '../src/index.ts';
import { languageOf } from '../src/language/detect.ts';
import { say } from '../src/language/languages.ts';
import { WordList } from '../src/language/words.ts';
import { readDate } from '../src/schema/dates.ts';
import { exampleProject } from './support/examples.js';
import { TestProject } from './support/project.js';

test.each([
  ['ключ', 'Нужен КЛЮЧ.', true],
  ['ключ', 'подключение', false],
  ['ключ', 'ключевой', false],
  ['λόγος', 'διάλόγος', false],
  ['caf', 'café', false],
  ['été', 'un été chaud', true],
  ['été', 'la société, répétée', false],
  ['test', 'tests', false],
  ['test', '运行test命令', true],
  ['test', 'test를 실행', true],
  ['密钥', 'API密钥是', true],
  ['토큰', '새토큰은', true],
  ['e.g.', 'e.g.this', true],
])('%j in %j: %s', (word, text, isFound) => {
  expect(new WordList(() => [word]).isIn(text)).toBe(isFound);
});

test('a forbidden term is a whole word in any script', async () => {
  const project = new TestProject({
    '.handoff-lint.json': JSON.stringify({ rules: { 'no-forbidden-terms': ['error', { terms: ['тариф', 'Fee'] }] } }),
    'HANDOFF.md': '## Next steps\n\n- Тарификация и _тариф_, a feeé or a _fee_.\n',
  });
  const { messages } = await project.callCheck('HANDOFF.md');
  expect(messages.map(({ message }) => message.split('"')[1])).toEqual(['тариф', 'fee']);
});

test.each([
  ['', 'en'],
  ['修复 upload retry 的问题', 'zh'],
  ['Resume the upload from the last chunk that the server has (断点).', 'en'],
  ['再試行の上限を決める', 'ja'],
  ['upload retry 로직을 고친다', 'ko'],
])('%j is in %s', (text, language) => {
  expect(languageOf(text)).toBe(language);
});

test('a missing phrase is said in English, but a missing singular in the language', () => {
  expect(say('ko', 'brief.line', { label: 'a', text: 'b' })).toBe('a: b');
  expect(say('ko', 'brief.commits', { count: 1, files: 'a' })).toBe('그 뒤로 커밋 1건(a)');
  expect(say('xx', 'brief.commits', { count: 1, files: 'a' })).toBe('1 commit since, touching a');
});

describe('the build', () => {
  const read = (language) => {
    const english = fs.readFileSync('schemas/languages/en.json');
    const { dir } = new TestProject({ 'en.json': english, 'de.json': JSON.stringify(language) }, { git: false });
    const schemas = { task: JSON.parse(fs.readFileSync('schemas/task.schema.json', 'utf8')) };
    const { de } = languageFiles(dir);
    addNames(schemas, { de });
    return schemas.task;
  };

  test('adds names and values to a schema, and keeps its own', () => {
    const parts = { status: { names: ['Stand'], values: { done: ['fertig'] } } };
    const { status } = read({ name: 'German', formats: { task: { parts } } }).properties;
    expect(status['x-names']).toMatchObject({ de: ['Stand'], en: ['Status', 'State'] });
    expect(status['x-values'].done).toMatchObject({ de: ['fertig'], zh: expect.arrayContaining(['已完成']) });
  });

  test.each([
    [{ words: { reading: { nothing: ['Keine'] } } }, /de\.json: \/words\/reading .* nothing/],
    [{ words: { evidence: { and: ['und\nsowie'] } } }, /de\.json: \/words\/evidence\/and\/0/],
    [{ phrases: { brief: { tusk: 'Aufgabe' } } }, /no phrase brief\.tusk/],
    [{ phrases: { brief: { more: '{zahl} weitere' } } }, /no slot \{zahl\}/],
    [{ formats: { tusk: {} } }, /no schema "tusk"/],
    [{ formats: { task: { parts: { 'goal.a.b': { names: ['Ziel'] } } } } }, /no part "goal\.a\.b"/],
    [{ formats: { task: { parts: { status: { values: { over: ['fertig'] } } } } } }, /no value "over"/],
  ])('refuses %j', (language, message) => {
    expect(() => read({ name: 'German', ...language })).toThrow(message);
  });
});

describe('Korean', () => {
  const note = (commit) => `# CONTINUE

## 1. 스냅샷

- 업데이트: 2026년 11월 3일 14시 30분
- 브랜치: fix/upload-retry
- 커밋: ${commit}

## 현재 작업 (Current task)

- **목표:** 끊긴 업로드를 마지막 청크부터 재개한다
- **산출물:** \`src/upload.js\`의 재시도 처리
- **완료 조건:** 1 GB 업로드가 세 번의 끊김을 견딘다

## 진행 상황

- 검증됨: 한 번 끊겨도 복구되는 것을 브라우저에서 확인했다.
- 미검증: 없음

## 막힌 점

해당 없음.

## 다음 작업

1. 대기 시간의 상한을 30초로 정한다. 완료 기준: 여섯 번째 재시도가 30초를 기다린다.

## 결정 사항

- 청크는 8 MB로 한다. 왜냐하면 더 크면 프록시가 거부한다.

## 실패한 접근

- 매번 첫 바이트부터 전송한다
  - 이유: 큰 파일이 끝나지 않는다.

## Git 상태

- 미커밋: 없음

## 검증

- 통과: \`npm test\`

## 중요 파일과 환경

중심은 \`src/upload.js\`이다.

## 재개 프롬프트

이 파일을 읽고 git과 대조한 뒤 첫 작업을 시작한다.

<!-- continue:manual-notes:start -->
<!-- continue:manual-notes:end -->
`;

  test('is read, checked and briefed', async () => {
    const project = exampleProject();
    project.write('CONTINUE.md', note(project.sha));
    const { files, messages } = await project.callCheck();
    expect([files[0].schema, messages]).toEqual(['continue', []]);
    expect(parse(note(project.sha), { schema: 'continue' })).toMatchObject({
      nextActions: [{ acceptance: '여섯 번째 재시도가 30초를 기다린다.' }],
      decisions: [{ reason: '더 크면 프록시가 거부한다.' }],
    });
    expect((await project.call(['resume'])).stdout).toContain('배제한 방법: 매번 첫 바이트부터 전송한다');

    project.edit('CONTINUE.md', '대기 시간의 상한을 30초로 정한다', '다시 매번 첫 바이트부터 전송한다');
    project.edit('CONTINUE.md', '중심은 `src/upload.js`이다.', '추후 작성');
    const found = (await project.callCheck()).messages.map(({ ruleId }) => ruleId);
    expect(found).toEqual(['no-rejected-retry', 'no-placeholders']);
  });

  test('is drafted', async () => {
    const project = exampleProject();
    project.write('new.js', '');
    const { stdout } = await project.call(['draft', 'continue', '--lang', 'ko']);
    for (const text of ['## 다음 작업', '[TODO: 다음에 할 일]', '`new.js` (추적 안 됨)'])
      expect(stdout).toContain(text);
    expect((await project.call(['draft', '--help'])).stdout).toMatch(/--lang .*\bko\b/);
  });

  test.each(['2026년 11월 3일', '2026년11월03일 9시 05분', '2026. 11. 3.'])('%s is a date', (text) => {
    expect(readDate(text)).toMatchObject({ length: text.length, date: { day: '2026-11-03' } });
  });

  test('a password in a sentence is found', () => {
    const text = `## 다음 단계\n\n- 관리자 비밀번호는 ${['Xk7', 'q!pLm', '92z'].join('')} 입니다.\n`;
    expect(lint(text, { schema: 'freeform' }).messages.map(({ ruleId }) => ruleId)).toEqual(['no-secrets']);
  });
});

test("a language's names reach a schema that extends a built-in one", async () => {
  const project = new TestProject({
    'team.schema.json': JSON.stringify({ $ref: 'handoff-lint/schemas/task.schema.json' }),
    'a.md': '상태: 진행 중\n\n## 작업 목표\n\n업로드 재개\n',
  });
  const { stdout } = await project.call(['parse', 'a.md', '--schema', 'team.schema.json']);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'in-progress', goal: '업로드 재개' });
});
