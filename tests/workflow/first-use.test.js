// What someone meets in their first hour with a project that has no template.
import { expect, test } from 'vitest';
import { send } from '../hosts/support.js';
import { TestProject } from '../support/project.js';

const note = (body) =>
  `# Handoff\n\nGoal: Parse amounts.\n\n${body}\n\n## Next steps\n\n- Read the sign in \`a.js\`.\n`;
const places = async (project, rule) =>
  (await project.callCheck()).messages.filter(({ ruleId }) => ruleId === rule).map(({ line }) => line);

function projectWith(files) {
  const project = new TestProject({ 'a.js': '', 'src/b.js': '', 'test.js': 'process.exit(1)', ...files });
  project.commit();
  return project;
}

test('a draft that is redirected onto a new CONTINUE.md has that format', async () => {
  const project = projectWith();
  project.write('CONTINUE.md', '');
  expect((await project.call(['draft'])).stdout).toMatch(/^# CONTINUE\n[^]*## Snapshot/);
});

test('gotchas are only guessed to be ruled out', async () => {
  const project = projectWith({ 'HANDOFF.md': note('## Gotchas\n\n- Always run the tests from the root.') });
  expect((await project.call(['resume'])).stdout).toContain('Ruled out (a guess): Always run');
});

test('gotchas come before other sections of a note that is too long to give whole', async () => {
  const filler = (name) => `## ${name}\n\n${'The ledger has one row for each day.\n'.repeat(40)}`;
  const others = Array.from('ABCDEFGHIJ', (name) => filler(`Part ${name}`)).join('\n');
  const project = projectWith({ 'HANDOFF.md': note(`${others}\n${filler('Gotchas on Windows')}`) });
  const { stdout } = await send(project, 'SessionStart', { source: 'startup' });
  expect(stdout).toMatch(/> ## Gotchas on Windows.*Left out for length: Part/);
});

test('an indented comment between items excuses the next item alone', async () => {
  const list = '- It is in `src/c.js`.\n  <!--lint ignore no-dead-paths-->\n- See `src/d.js`.\n- See `src/e.js`.';
  expect(await places(projectWith({ 'HANDOFF.md': note(list) }), 'no-dead-paths')).toEqual([5, 8]);
});

test.each([
  ['The test suite passes.', [5]],
  ['node --test test.js passes.', [5]],
  ['npx node --test test.js passes.', [5]],
  ['Tests are green.', [5]],
  ['The parser is done, tests pass.', [5]],
  ['- **Tests:** 12 passing', [5]],
  ['All tests pass.', [5]],
  ['测试全部通过。', [5]],
  ['解析已完成，测试通过。', [5]],
  ['テストは通過。', [5]],
  ['The parser tests pass.', []],
  ['3 tests pass.', []],
  ['Tests pass for the parser.', []],
  ['Tests: 11 passed, 1 failed.', []],
  ['Tests passed before the refactoring.', []],
  ['Tests pass? Not yet.', []],
  ['Merge only if it builds, tests pass and it is reviewed.', []],
  ['- [ ] Tests pass', []],
  ['- Tests ✅', []],
  ['## Done when\n\n- Tests pass.', []],
  ['## Success criteria\n\n- Tests pass.', []],
  ['## Before you merge\n\n- Tests pass.', []],
  ['单元测试通过。', []],
  ['测试通过后再合并。', []],
])('%j after a failed run is a false pass on the lines %j', async (claim, lines) => {
  const project = projectWith();
  await project.call(['run', '--', 'node', '--test', 'test.js']);
  project.write('HANDOFF.md', note(claim));
  expect(await places(project, 'no-false-pass')).toEqual(lines);
});

test('a failure in prose is not repeated once the command has passed on this code', async () => {
  const project = projectWith({ 'HANDOFF.md': note('`node --test test.js` fails.') });
  expect((await project.call(['resume'])).stdout).toContain('Failing (a guess)');
  project.write('test.js', '');
  await project.call(['run', '--', 'node', '--test', 'test.js']);
  expect((await project.call(['resume'])).stdout).not.toContain('Failing');
});

test('a new note owes nothing to a finished one whose removal is not committed', async () => {
  const project = projectWith({ 'HANDOFF.md': note('## Dead ends\n\n- Splitting on the comma') });
  project.write('HANDOFF.md', note('Begun.'));
  expect(await places(project, 'keep-failed-approaches')).toHaveLength(1);
  project.git('checkout', 'HANDOFF.md');
  await project.call(['finish']);
  project.write('HANDOFF.md', note('Begun.'));
  expect(await places(project, 'keep-failed-approaches')).toEqual([]);
});

test('a refused commit says that the staged text was checked', async () => {
  const project = projectWith();
  project.write('HANDOFF.md', note('- TODO'));
  project.git('add', '.');
  project.write('HANDOFF.md', note('Begun.'));
  expect(await project.call(['check', '--staged'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('staged text'),
  });
});

test('an optional dependency counts as added', async () => {
  const manifest = JSON.stringify({ optionalDependencies: { sharp: '1' } });
  const project = projectWith({
    'package.json': manifest,
    'HANDOFF.md': `${note('Begun.')}- Run \`npm install sharp\`.\n`,
  });
  expect(await places(project, 'no-done-steps')).toEqual([10]);
});
