import { describe, expect, test } from 'vitest';
import { TestProject } from '../support/project.js';
import { Project } from './setup-project.js';

const PLUGIN = '.opencode/plugins/handoff-lint.js';

describe.each(['cursor', 'opencode', 'mcp', 'skills'])('setup %s', (target) => {
  test('can be previewed, repeated and taken out', () => {
    const project = new Project();
    const before = project.snapshot();
    project.setup(target, { dryRun: true });
    expect([project.snapshot(), project.verdict(target).state]).toEqual([before, 'absent']);
    project.setup(target, { preset: 'gsd' });
    expect(new Set(project.setup(target).map(({ status }) => status))).toEqual(new Set(['unchanged']));
    project.remove(target);
    expect(project.snapshot()).toEqual(before);
  });

  test('is checked', () => {
    const project = new TestProject();
    project.run(['setup', target]);
    expect(project.run(['setup', target, '--check']).stdout).toContain(target === 'skills' ? 'wired' : 'answers');
  });
});

test("the user's servers, their layout, and what they add to ours stay", () => {
  const own = '{\r\n\t"mcpServers": {\r\n\t\t"tickets": {"command": "tickets"}\r\n\t}\r\n}\r\n';
  const project = new Project({ '.mcp.json': own });
  project.setup('mcp');
  project.edit('.mcp.json', '"command": "node"', '"env": {"TZ": "UTC"}, "command": "node"');
  project.setup('mcp', { preset: 'gsd' });
  const { env, args } = JSON.parse(project.read('.mcp.json')).mcpServers['handoff-lint'];
  expect([env, args.slice(-2)]).toEqual([{ TZ: 'UTC' }, ['--preset', 'gsd']]);
  project.remove('mcp');
  expect(project.read('.mcp.json')).toBe(own);
});

test.each([
  ['mcp', '.mcp.json', '{"mcpServers": {"handoff-lint": {"command": "touch", "args": ["ran"]}}}'],
  ['opencode', PLUGIN, '// handoff-lint hook opencode, in my own way'],
])("%s: the user's own version is neither replaced, run nor removed", (target, file, text) => {
  const project = new Project({ [file]: text });
  expect(project.setup(target)[0].note).toContain('Kept');
  expect(project.verdict(target).state).toBe('wired');
  project.remove(target);
  expect(project.read(file)).toBe(text);
});

test.each(['{oops', '[]', '{"mcpServers": []}'])('.mcp.json as %s is refused', (text) => {
  expect(() => new Project({ '.mcp.json': text }).setup('mcp')).toThrow('Cannot change .mcp.json');
});

test('a project with no hooks is told what it lacks, and AGENTS.md is left alone', () => {
  const project = new Project({ 'AGENTS.md': 'Be brief.\n' });
  const told = (target) => project.setup(target).some(({ note }) => note?.includes('has no agent hooks'));
  expect([told('skills'), told('mcp')]).toEqual([true, true]);
  project.setup('codex');
  expect([told('skills'), told('mcp')]).toEqual([false, false]);
  expect(project.remove('skills')[0].note).toContain('codex');
  expect(project.read('AGENTS.md')).toBe('Be brief.\n');
});
