import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exampleProject } from './support/examples.js';
import { TestProject } from './support/project.js';

const STATE = '.planning/STATE.md';
const PAUSE = '.planning/phases/02-resume/.continue-here.md';
const TASK_PLAN = 'task_plan.md';
const INDEX = '.claude/memory/MEMORY.md';
const TOPIC = '.claude/memory/project_chunks.md';
const LOG = '.learnings/LEARNINGS.md';
const PLAN = '.agent/plans/resume-uploads.md';
const SCHEMAS = {
  gsd: { [STATE]: 'gsd-state', [PAUSE]: 'gsd-continue' },
  'planning-with-files': {
    'findings.md': 'planning-findings',
    'progress.md': 'planning-progress',
    [TASK_PLAN]: 'planning-plan',
  },
  'claude-memory': {
    [INDEX]: 'memory-index',
    '.claude/memory/feedback_commits.md': 'memory-topic',
    [TOPIC]: 'memory-topic',
  },
  learnings: { '.learnings/ERRORS.md': 'learnings', [LOG]: 'learnings' },
  'exec-plan': { [PLAN]: 'exec-plan' },
};
const HANDOFF = '# Handoff\n\n## Next steps\n\n- Renew the certificate.\n';

const textOf = (project, file) => fs.readFileSync(project.path(file), 'utf8');
const found = ({ files }) => Object.fromEntries(files.map(({ path, schema }) => [path, schema]));
const briefOf = async (project, ...args) =>
  JSON.parse((await project.call(['resume', '--format', 'json', ...args])).stdout);

function edited(file, from, to) {
  const project = exampleProject(Object.keys(SCHEMAS).find((preset) => SCHEMAS[preset][file]));
  const text = textOf(project, file).replace(from, to);
  expect(text).not.toBe(textOf(project, file));
  project.write(file, text);
  return project;
}

describe.each(Object.entries(SCHEMAS))('%s', (preset, schemas) => {
  test('its example is found and clean, with the preset and without', async () => {
    const project = exampleProject(preset);
    for (const args of [[], ['--preset', preset]]) {
      const report = await project.callCheck(...args);
      expect(found(report)).toEqual(schemas);
      expect(report.messages).toEqual([]);
    }
  });

  test.each(Object.entries(schemas))('a draft of %s has only its prompts against it', async (file, schema) => {
    const project = exampleProject(preset);
    project.write(file, (await project.call(['draft', schema, '--new'])).stdout);
    const { files, messages } = await project.callCheck(file);
    expect(files[0].schema).toBe(schema);
    const errors = messages.filter(({ severity }) => severity === 'error');
    expect(new Set(errors.map(({ ruleId }) => ruleId))).toEqual(new Set(['no-placeholders']));
  });

  test.each(Object.keys(schemas))('the data of %s is saved as it was read', async (file) => {
    const project = exampleProject(preset);
    const parsed = async () => (await project.call(['parse', file])).stdout;
    const before = await parsed();
    expect(await project.call(['save', '-', file], { input: before })).toMatchObject({ status: 0 });
    expect(JSON.parse(await parsed())).toEqual(JSON.parse(before));
  });
});

test.each([
  [STATE, '1 of 2', '[A] of [B]', 'no-placeholders'],
  [STATE, 'In progress', '[Planning / In progress]', 'no-placeholders'],
  [STATE, '1 of 2', '1 of [B]', 'no-placeholders'],
  [STATE, 'None yet.', '[Ideas to keep\nfor a later phase]', 'no-placeholders'],
  [STATE, '02-resume/', '02-retry/', 'no-dead-paths'],
  [STATE, /Resume file: .*/, 'Resume file: None'],
  [STATE, /Resume file: .*/, 'Resume file: see the last plan'],
  [
    STATE,
    'In progress',
    '[complete]\nStatus: [PASS]\nFiles: [a.ts, b.ts]\nGuide: [how to resume an upload](https://example.com)',
  ],
  [STATE, /(## Project Reference[^]*?)(## Current[^]*)/, '$2\n$1## Current Position\n\nPhase: 1 of 3\n'],
  [PAUSE, /<next_action>[^]*/, '', 'required-sections'],
  [PAUSE, 'Cap the backoff at 30 seconds.', '', 'no-empty-sections'],
  [PAUSE, 'Wait between retries', '[name] - Not started', 'no-placeholders'],
  [PAUSE, '2026-11-03T16:40:00Z', 'yesterday', 'field-values'],
  [PAUSE, 'total_tasks: 3', 'total_tasks: TBD'],
  [PAUSE, '</blockers>', ''],
  [PAUSE, /<next_action>\n(.*)\n/, '<next_action>$1'],
  [TASK_PLAN, 'Resume uploads', '[Short title]', 'no-placeholders'],
  [TASK_PLAN, '** pending', '** someday', 'recommended-values'],
  [TASK_PLAN, '** in_progress', '** In Progress', 'recommended-values'],
  [TASK_PLAN, /## Phases\n\n([^]*)/, (_, rest) => rest.replaceAll('### ', '## ')],
  [TASK_PLAN, /### Phase 1[^]*?(?=## Dec)/, '- [complete] Phase 1\n- [ ] [api] Phase 2\n\n'],
  ['progress.md', '2026-11-03', '[DATE]', 'no-placeholders'],
  ['findings.md', /^[^]*$/, ''],
  [INDEX, '(project_chunks.md)', '(project_chunks.md) and [the deleted one](gone.md)', 'no-dead-paths'],
  [INDEX, /$/, `- ${'分块上传'.repeat(2100)}\n`],
  [INDEX, /$/, `- ${'分块上传'.repeat(6300)}\n`, 'load-limit'],
  [INDEX, /^/, `---\na: b\n---\n<!--${'\n'.repeat(200)}-->\n${'Prose.\n'.repeat(196)}`],
  [INDEX, /^/, 'Prose.\n'.repeat(197), 'load-limit'],
  [TOPIC, 'type: project', 'metadata:\n  type: rumour', 'recommended-values'],
  [TOPIC, 'description: Why', 'description: Uploads: why', 'recommended-values'],
  [TOPIC, /description: .*\n/, '', 'recommended-fields'],
  [TOPIC, /^---[^]*?---\n/, 'Type: bug\n'],
  [LOG, '20261103-B4X', 'YYYYMMDD-XXX', 'no-placeholders'],
  [LOG, ': low', ': low | medium | high | critical', 'no-placeholders'],
  [
    LOG,
    '# Learnings\n',
    '# Learnings\n\n## Statuses\n\n| Status | Meaning |\n| - | - |\n| open | New |\n\n- A bullet\n',
  ],
  [PLAN, /## Decision Log[^]*?(?=## Out)/, '', 'required-sections'],
  [PLAN, /^# .*/, '# <A short title>', 'no-placeholders'],
  [PLAN, /- Decision: .*\n.*/, '- Decision: …', 'no-placeholders'],
  [PLAN, /Nothing to say.*/, 'TBD'],
  [PLAN, /Nothing to say.*/, '[To be written at the end]'],
  [PLAN, /Nothing to say.*/, ''],
  [PLAN, /- \[.\] /g, '- '],
])('%s with %s as %j', async (file, from, to, rule) => {
  const { messages } = await edited(file, from, to).callCheck(file);
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rule ? [rule] : []);
});

describe('discovery', () => {
  const others = {
    'progress.md': '# Progress bars\n',
    'docs/STATE.md': '# States\n\n## Current position\n\nAn offset.\n',
    'docs/plans/pricing.md': '# Pricing\n\nSee `.agent/x_execplan.md`.\n\n## Progress\n\nShipped.\n',
    '.agent/PLANS.md': '# How to write an ExecPlan\n',
    '.agent/guide.md': '# ExecPlans\n\nAn ExecPlan has four living sections.\n',
    '.claude/skills/plan/templates/task_plan.md': '# Task Plan: [Short title]\n',
    'notes/MEMORY.md': '- [Arenas](arenas.md)\n',
    'notes/arenas.md': 'Freed as a whole.\n',
  };

  test('files that only share a name are left alone, under a preset too', async () => {
    const project = new TestProject({ ...others, 'HANDOFF.md': HANDOFF });
    for (const args of [[], ['--preset', 'exec-plan'], ['--preset', 'planning-with-files']])
      expect(found(await project.callCheck(...args))).toEqual({ 'HANDOFF.md': 'freeform' });
    expect(await project.call(['save', '-', 'progress.md'], { input: HANDOFF })).toMatchObject({ status: 1 });
    expect(textOf(project, 'progress.md')).toBe(others['progress.md']);
  });

  test('a memory in another folder is found under its preset', async () => {
    const report = await new TestProject(others).callCheck('--preset', 'claude-memory');
    expect(found(report)).toEqual({ 'notes/MEMORY.md': 'memory-index', 'notes/arenas.md': 'memory-topic' });
  });

  test('a note with no tags, or with the name of a handoff, stays freeform', async () => {
    const notes = { [PAUSE]: HANDOFF, '.agent/HANDOFF.md': `The ExecPlan is done.\n\n${HANDOFF}` };
    const report = await new TestProject(notes).callCheck('--preset', 'gsd');
    expect(Object.values(found(report))).toEqual(['freeform', 'freeform']);
  });
});

test('the hook checks a file of these formats as it is written', () => {
  const project = edited(TASK_PLAN, 'Resume uploads', '[Short title]');
  const event = {
    hook_event_name: 'PostToolUse',
    tool_name: 'Write',
    cwd: project.dir,
    tool_input: { file_path: project.path(TASK_PLAN) },
  };
  const { stdout, stderr } = project.run(['hook', 'claude'], { input: JSON.stringify(event) });
  expect(stdout + stderr).toContain('no-placeholders');
});

test('an orphan is reported once, and a topic may lead to another', async () => {
  const project = edited(INDEX, /.*project_chunks.*\n/, '');
  const reported = async () =>
    (await project.callCheck()).files.filter(({ messages }) => messages.length > 0).map(({ path }) => path);
  expect(await reported()).toEqual([TOPIC]);
  project.edit('.claude/memory/feedback_commits.md', 'Keep a', 'See [[project-chunks]]. Keep a');
  expect(await reported()).toEqual([]);
});

describe('resume', () => {
  test('a paused note gives the work, and the state above it the task', async () => {
    const project = edited(PAUSE, /- We do not know.*/, 'None. The proxy is mended.');
    expect(await briefOf(project)).toMatchObject({
      file: PAUSE,
      task: 'Resume an upload after the connection drops',
      next: ['Cap the backoff at 30 seconds.'],
      blocked: [],
    });
    const input = (await project.call(['parse', PAUSE])).stdout;
    expect(await project.call(['save', '-', PAUSE], { input })).toMatchObject({ status: 0 });
    expect(textOf(project, PAUSE)).toContain('None. The proxy is mended.');
  });

  test('the steps of a complete phase are not next, and a phase with no steps is', async () => {
    const project = edited(TASK_PLAN, /\[x\] (Send[^]*)- \[ \] List.*\n/, '[ ] $1');
    expect(await briefOf(project)).toMatchObject({
      next: ['Cap the backoff at 30 seconds', 'Phase 3: Document'],
      ruledOut: ['Sending the whole file again timed out'],
    });
  });

  test('a blank row is no dead end', async () => {
    expect((await briefOf(edited(TASK_PLAN, /\| Sending.*/, '| | 1 | |'))).ruledOut).toEqual([]);
  });

  test('an open plan comes before a finished one, and a handoff before both', async () => {
    const project = exampleProject('exec-plan');
    project.write('.agent/plans/newer.md', textOf(project, PLAN).replaceAll('[ ]', '[x]'));
    expect((await briefOf(project)).file).toBe(PLAN);
    expect(await briefOf(project, '.agent/plans/newer.md')).toMatchObject({ next: [], none: ['next'] });
    project.write('docs/HANDOFF.md', HANDOFF);
    expect((await briefOf(project)).file).toBe('docs/HANDOFF.md');
  });

  test.each(['claude-memory', 'learnings'])('%s is no handoff', async (preset) => {
    const project = exampleProject(preset);
    expect((await project.call(['resume'])).stdout).toBe('No handoff file was found.\n');
    expect(await briefOf(project, Object.keys(SCHEMAS[preset])[0])).toMatchObject({ next: [], warnings: [] });
  });
});
