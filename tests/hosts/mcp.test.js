import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { callTool, listTools } from '../../src/cli/mcp-tools.ts';
import { Project } from '../../src/project/project.ts';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { leaks, NOTE, token } from './support.js';

const FILE = 'CONTINUE.md';
const nextActions = [{ action: 'Log each retry.', acceptance: 'The log has a line for each.' }];
const FIRST = { currentTask: { goal: 'Retry uploads.' }, progress: { partial: ['The backoff.'] }, nextActions };
const TEMPLATE = `---
owner: {name}
---
# Shift: {topic}

Status: open | closed

## Goal

{goal}

## Next steps

- {step}

## Log {date}

{what happened}
`;

async function call(project, name, input) {
  const { content, isError } = await callTool(new Project({ cwd: project.dir }), name, input);
  return { text: content[0].text, isError };
}
const sectionsOf = (project) =>
  JSON.parse(JSON.stringify(listTools(new Project({ cwd: project.dir })).at(-1).inputSchema.properties.sections));

describe('save', () => {
  test.each([
    ['save-progress', 'nextActions', 'snapshot'],
    ['handoff-bridge', 'openQuestions', 'sessionId'],
    ['freeform', 'nextSteps', 'updated'],
  ])('takes the schema of %s, less what git fills', (example, given, filled) => {
    const schema = JSON.stringify(sectionsOf(exampleProject(example)));
    expect(schema).toContain(`"${given}"`);
    expect(schema).not.toMatch(new RegExp(`"(?:x-|required|${filled})`));
    expect(schema.length).toBeLessThan(4500);
  });

  test('writes a first note from three sections, though no run is on record', async () => {
    const project = new TestProject();
    expect((await call(project, 'save', { sections: FIRST })).text).toContain('Saved CONTINUE.md (continue)');
    expect(project.read(FILE)).toContain('- Not run: All checks: no run is on record');
    project.run(['run', '--', 'node', '--test']);
    await call(project, 'save', { sections: { blockers: [] } });
    expect(project.read(FILE)).not.toContain('no run is on record');
  });

  test('keeps to the format that it offered, whichever other has the same keys', async () => {
    const { text, isError } = await call(new TestProject(), 'save', { sections: { blockers: ['No key.'] } });
    expect([text, isError]).toEqual([expect.stringContaining('(continue)'), true]);
  });

  test("fills a team's own template, its fields and front matter too", async () => {
    const project = new TestProject({ 't.md': TEMPLATE, '.handoff-lint.json': '{"files": {"**/SHIFT.md": "t.md"}}' });
    expect(sectionsOf(project).properties.status.enum).toEqual(['open', 'closed']);
    const sections = { owner: 'ops', status: 'open', goal: 'Ship it', nextSteps: ['Tag it'], log: 'Began.' };
    expect(await call(project, 'save', { sections })).toMatchObject({ isError: false });
    const first = project.read('SHIFT.md');
    expect(first).toMatch(/^---\nowner: ops\n---\n\n# Shift\n[^]*## Log 20\d\d-\d\d-\d\d\n\nBegan/);
    await call(project, 'save', { sections: { status: 'closed' } });
    expect(project.read('SHIFT.md')).toBe(first.replace('open', 'closed'));
  });

  test('leaves the text under the heading of the manual notes alone', async () => {
    const project = exampleProject('save-progress');
    project.edit(FILE, '## Manual notes\n', '## Manual notes\n\nKept by the release team.\n');
    expect(await call(project, 'save', { sections: { nextActions } })).toMatchObject({ isError: false });
    for (const text of ['Kept by the release team.', NOTE, 'Log each retry.'])
      expect(project.read(FILE)).toContain(text);
  });
});

test.each([
  ['save', {}, '"sections" must be an object'],
  ['save', { sections: {} }, 'one or more sections'],
  ['save', { sections: { blockers: 'none' } }, '/blockers must be a list'],
  ['save', { sections: { [token]: [] } }, 'has room only for'],
  ['save', { sections: { [`${'x'.repeat(39)} ${token}`]: [] } }, 'has room only for'],
  ['save', { sections: { blockers: [`Use ${token}.`] } }, 'no-secrets'],
  ['save', { sections: { nextActions: [{ action: 'Ship it.' }] } }, 'required-fields'],
  ['save', { file: 'AGENTS.md', sections: FIRST }, 'instructions for agents'],
  ['check', { file: 7 }, '"file" must be a string'],
  ['check', { [token]: '' }, 'takes file and text'],
  ['check', { file: `${token}.md` }, 'there is no file'],
  ['resume', { file: '.env' }, 'neither a folder nor a Markdown file'],
  ['resume', { file: '../HANDOFF.md' }, 'outside the project'],
  ['resume', { file: '.git/HANDOFF.md' }, 'outside the project'],
  [token, {}, 'must be resume, check, list or save'],
])('bad input is named, repeats no secret and changes nothing (%#)', async (name, input, words) => {
  const project = exampleProject('save-progress');
  project.commit();
  const { text, isError } = await call(project, name, input);
  expect([text, isError, leaks(text)]).toEqual([expect.stringContaining(words), true, false]);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('neither a link nor a task index leads out of the project', async () => {
  const outside = new TestProject({ 'HANDOFF.md': '# Plan\n\n## Goal\n\nAnother project.\n' }, { git: false });
  const index = `## Core rules\n\n- Test.\n\n## Lessons\n\nNone\n\n## Tasks\n\n- [Plan](../${outside.dir.split('/').at(-1)}/HANDOFF.md)\n`;
  const project = new TestProject({ 'a-know-how.md': index });
  fs.symlinkSync(outside.dir, project.path('docs'));
  fs.symlinkSync(outside.path('HANDOFF.md'), project.path('HANDOFF.md'));
  for (const file of ['docs', 'docs/HANDOFF.md', 'HANDOFF.md']) {
    expect((await call(project, 'resume', { file })).text).toContain('outside the project');
  }
  const { text } = await call(project, 'resume', { file: 'a-know-how.md' });
  expect(text).toContain('Test.');
  expect(text).not.toContain('Another project');
});

test('under a bad config the tools are listed, and a call names the cause', async () => {
  const project = new TestProject({ '.handoff-lint.json': '{oops', [FILE]: 'a' });
  expect(sectionsOf(project).type).toBe('object');
  expect(await call(project, 'check', {})).toEqual({ text: expect.stringContaining('not valid JSON'), isError: true });
});

test('the entry that setup writes serves calls in turn, from a subfolder, with its preset', async () => {
  const project = exampleProject('save-progress');
  project.write('team.mjs', "console.log('loaded');\nexport default { schemas: ['continue'], plugins: [] };");
  expect(project.run(['setup', 'mcp', '--preset', './team.mjs']).status).toBe(0);
  const { command, args } = JSON.parse(project.read('.mcp.json')).mcpServers['handoff-lint'];
  expect(args.join(' ')).not.toContain(project.dir);
  const server = spawn(command, args, { cwd: project.path('src'), stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => server.kill());
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const calls = [{ nextActions }, { blockers: ['The key is late.'] }].map((sections) => ({
    name: 'save',
    arguments: { sections },
  }));
  for (const [id, params] of [hello, ...calls, { name: 'list' }].entries())
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: id ? 'tools/call' : 'initialize', params })}\n`);
  let result;
  for await (const line of readline.createInterface({ input: server.stdout })) {
    ({ result } = JSON.parse(line));
    if (JSON.parse(line).id === 3) break;
  }
  expect(JSON.parse(result.content[0].text).notes).toMatchObject([
    { next: 'Log each retry.', blocked: ['The key is late.'] },
  ]);
});
