import { expect, test } from 'vitest';
import { exampleProject } from './support/examples.js';

function withTwoWarnings() {
  const project = exampleProject('save-progress');
  project.edit('CONTINUE.md', '2026-11-03', '2126-11-03');
  project.edit('CONTINUE.md', 'npm run dev', 'npm run serve');
  return project;
}

test.each([
  [['--max-warnings', '2'], 0, ''],
  [['--max-warnings', '1'], 1, '2 warnings, and --max-warnings is 1'],
  [['--max-warnings', '0', '--quiet'], 1, '2 warnings, and --max-warnings is 0'],
  [['--strict', '--quiet'], 1, ''],
  [['--quiet'], 0, ''],
  [['--max-warnings', 'few'], 2, 'must be a whole number'],
])('%j gives status %i', async (args, status, cause) => {
  expect(await withTwoWarnings().call(args)).toMatchObject({ status, stderr: expect.stringContaining(cause) });
});

test('--quiet still runs a rule that the config makes an error', async () => {
  const project = withTwoWarnings();
  project.write('.handoff-lint.json', '{"rules": {"no-future-dates": "error"}}');
  expect((await project.callCheck('--quiet')).messages.map(({ ruleId }) => ruleId)).toEqual(['no-future-dates']);
});
