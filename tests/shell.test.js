import { expect, test } from 'vitest';
import { checksEndedBy, holdsCheck } from '../src/shell/checks.ts';
import { lineOf, parseCommands } from '../src/shell/command.ts';

const spelled = (line) => parseCommands(line)[0].key;

test.each([
  'npm test',
  'npm t',
  'npm run test:unit -- --grep "a | b; c"',
  'cd app && npm test 2>&1',
  'npm test > out.log 2>&1',
  'npm test # all of them',
  'CI=1 DB=pg timeout 60 pnpm --filter web lint',
  'npx vitest run',
  'uv run python -m pytest -q',
  'source .venv/bin/activate &&\n  pytest',
  'node --test',
  'node check.js',
  'python manage.py test',
  './scripts/lint.sh',
  './gradlew clean build',
  'cargo clippy',
  'go vet ./...',
  'make',
  'npm.cmd test',
  '.\\test.cmd',
  '.venv/bin/python -m pytest',
  'npx prettier --check .',
])('%j is a check', (line) => expect(holdsCheck(line)).toBe(true));

test.each([
  '',
  'ls test',
  'cat test/a.test.js',
  'test -f a',
  'git commit -m "npm test"',
  'npm ci',
  'npm install eslint',
  'npm run dev',
  'npm run test:watch',
  'pytest --collect-only',
  'tsc --version',
  'node -e "test()"',
  'bash -c "npm test | tail"',
  'npx handoff-lint run -- npm test | tail',
  'npm test | tail',
  'npm test 2>&1|tail',
  'npm test || true',
  'npm test; echo done',
  'npm test\necho done',
  'npm test &',
  '! npm test',
  'npm test $FILE',
  'npm test "$(ls)"',
  "npm test 'open",
  'cd ~/app && npm test',
  'npm test && git stash',
])('%j is none, or its status is hidden', (line) => expect(holdsCheck(line)).toBe(false));

test('a command that is given to run counts, since in a sandbox only the hooks can record it', () => {
  expect(holdsCheck('npx handoff-lint run -- npm test')).toBe(true);
});

test('a chain that passes speaks for each check, and one that fails for none', () => {
  const line = 'cd app && npm run build && cd ../web && npm test && echo ok';
  expect(checksEndedBy(line, 0)).toMatchObject([
    { words: ['npm', 'run', 'build'], folder: 'app' },
    { words: ['npm', 'test'], folder: 'web' },
  ]);
  expect(checksEndedBy(line, 1)).toEqual([]);
  expect(checksEndedBy('cd app && npm test && echo ok', 1)).toHaveLength(1);
});

test.each([
  ['npm test', 'npm run test'],
  ['npm test', 'CI=1 time npm  run-script -s "test" 2>&1'],
  ['pnpm lint', 'pnpm run lint'],
  ['npm test', 'npm.cmd t'],
  ['npm test -w web', 'npm -w web run test'],
  ['python -m pytest', 'python3 -m pytest -q'],
  ['pytest -v', 'uv run py -m pytest'],
  ['./scripts/test.cmd', '.\\scripts\\test.cmd'],
  ['./gradlew test', '.\\gradlew.bat test'],
  ['npm test', '$ npx handoff-lint run -- npm test'],
  ['npm test', '"/usr/bin/node" "/my tools/dist/bin/handoff-lint.cjs" run -- npm test'],
  ['npm test', 'npx --no-install handoff-lint run -- npm test'],
  ['npm test', '.\\node_modules\\.bin\\handoff-lint.cmd run -- npm test'],
  ['npx vitest run ./a.js', './node_modules/.bin/vitest run a.js'],
])('%j is %j', (one, other) => expect(spelled(one)).toBe(spelled(other)));

test.each([
  ['npm ci', 'npm run ci'],
  ['tsc', 'tsc -v'],
  ['pytest', 'pytest -k upload'],
  ['npm test -w web', 'npm test -w api'],
  ['npm test', 'npm test -- upload'],
  ['npm test', 'DB=pg npm test'],
])('%j is not %j', (one, other) => expect(spelled(one)).not.toBe(spelled(other)));

test('any words survive being written as a line', () => {
  const words = ['node', '', "it's", 'a "b"', '$HOME', 'x|y', '#1', '*.js', 'a\\b', '`', '中 文'];
  expect(parseCommands(lineOf(words))).toMatchObject([{ words, folder: '.', isStatusHidden: false }]);
});
