import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { replyTo } from '../../src/hosts/agents/hook.ts';
import { Repositories } from '../../src/project/git/repository.ts';
import { runsOf } from '../../src/project/runs/runs.ts';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { DECISIONS, hook, install, NOTE, send, token } from './support.js';

const FILE = 'CONTINUE.md';
const BRIEF = 'Cap the backoff';
const session_id = 'one';

/** The reply of a hook as setup writes it. */
async function ask(project, client, event, fields) {
  const args = client === 'copilot' ? [client, '--event', event] : [client, '--json'];
  const { exitCode, stdout, stderr } = await send(project, event, { session_id, ...fields }, args);
  expect([exitCode, stderr]).toEqual([0, '']);
  return JSON.parse(stdout || '{}');
}
const contextOf = (reply) => reply.additionalContext ?? reply.hookSpecificOutput?.additionalContext ?? '';
const tool = (tool_name, tool_input) => ({ tool_name, tool_input });
const patch = `*** Begin Patch\n*** Add File: ${FILE}\n+${token}\n*** End Patch`;
const reason = expect.stringContaining('no-secrets');
const denial = { permissionDecision: 'deny', permissionDecisionReason: reason };
const nestedDenial = { hookSpecificOutput: { hookEventName: 'PreToolUse', ...denial } };

afterEach(() => vi.unstubAllEnvs());

describe('a refusal in JSON', () => {
  test.each([
    ['claude', 'PreToolUse', tool('Write', { file_path: FILE, content: token }), nestedDenial],
    ['codex', 'PreToolUse', tool('apply_patch', { command: patch }), nestedDenial],
    ['gemini', 'BeforeTool', tool('write_file', { file_path: FILE, content: token }), { decision: 'deny', reason }],
    ['copilot', 'preToolUse', { toolName: 'create', toolArgs: { path: FILE, file_text: token } }, denial],
    [
      'copilot',
      'preToolUse',
      { toolName: 'edit', toolArgs: JSON.stringify({ path: FILE, old_str: 'a', new_str: token }) },
      denial,
    ],
    ['copilot', 'preToolUse', { toolName: 'apply_patch', toolArgs: patch }, denial],
  ])('%s, %s (%#)', async (client, event, fields, reply) => {
    expect(await ask(new TestProject(), client, event, fields)).toEqual(reply);
  });

  test('a bad config is told to the user and the model, and refuses nothing', async () => {
    const project = new TestProject({ '.handoff-lint.json': '{oops', [FILE]: 'a' });
    const write = tool('Write', { file_path: FILE, content: '' });
    const systemMessage = expect.stringContaining('.handoff-lint.json');
    expect(await ask(project, 'claude', 'PreToolUse', write)).toEqual({ systemMessage });
    expect(contextOf(await ask(project, 'claude', 'PostToolUse', write))).toEqual(systemMessage);
    expect(contextOf(await ask(project, 'copilot', 'sessionStart'))).toEqual(systemMessage);
  });
});

describe("Copilot CLI under Claude Code's settings", () => {
  const leak = tool('Write', { path: FILE, file_text: token });

  test("gets JSON even from release 0.1.0's line, and nothing once it has hooks of its own", async () => {
    vi.stubEnv('COPILOT_CLI', '1');
    const project = exampleProject('save-progress');
    expect(await send(project, 'PreToolUse', tool('Write', { path: 'a.js', file_text: '' }))).toMatchObject({
      exitCode: 0,
    });
    expect(JSON.parse((await send(project, 'PreToolUse', leak)).stdout)).toEqual(nestedDenial);
    expect((await ask(project, 'claude', 'SessionStart')).additionalContext).toContain(BRIEF);

    project.write(
      '.github/hooks/handoff-lint.json',
      '{"hooks": {"preToolUse": [{"bash": "handoff-lint hook copilot"}]}}',
    );
    expect((await ask(project, 'claude', 'SessionStart')).additionalContext).toContain(BRIEF);
    expect(await ask(project, 'claude', 'PreToolUse', leak)).toEqual({});
    // A Claude Code that Copilot's shell started.
    expect(contextOf(await ask(project, 'claude', 'SessionStart', { transcript_path: '/a/one.jsonl' }))).toContain(
      BRIEF,
    );
  });
});

describe('Gemini CLI', () => {
  test('a bare file name is sought in subfolders', async () => {
    const project = new TestProject({ 'docs/handoffs/upload.md': exampleProject('save-progress').read(FILE) });
    const replace = (old_string) => tool('replace', { file_path: 'upload.md', old_string, new_string: 'x' });
    expect((await ask(project, 'gemini', 'BeforeTool', replace(NOTE))).decision).toBe('deny');
    expect(await ask(project, 'gemini', 'BeforeTool', replace('8 MB'))).toEqual({});
  });

  test('a stop is blocked once in each turn, though the client forgets', async () => {
    const project = exampleProject('save-progress');
    project.edit(FILE, DECISIONS, '');
    for (const prompt of ['Go on.', 'And again.']) {
      await ask(project, 'gemini', 'BeforeAgent', { prompt });
      const { decision, reason } = await ask(project, 'gemini', 'AfterAgent');
      expect(decision).toBe('block');
      await ask(project, 'gemini', 'BeforeAgent', { prompt: reason });
      expect(await ask(project, 'gemini', 'AfterAgent')).toEqual({});
    }
  });
});

describe('the brief', () => {
  const ls = { toolName: 'bash', toolArgs: { command: 'ls' } };

  test.each([
    ['gemini', ['SessionStart', { source: 'clear' }], ['BeforeAgent', { prompt: 'Go on.' }]],
    ['gemini', ['PreCompress', { trigger: 'manual' }], ['BeforeAgent', { prompt: 'Go on.' }]],
    ['copilot', ['preCompact'], ['postToolUse', ls]],
    ['claude', ['PreCompact'], ['SessionStart', { source: 'compact' }], ['UserPromptSubmit']],
  ])('%s: after %j it comes once, with %j', async (client, loss, carrier, later = carrier) => {
    const project = exampleProject('save-progress');
    expect(await ask(project, client, ...loss)).toEqual({});
    expect(contextOf(await ask(project, client, ...carrier))).toContain(BRIEF);
    expect(await ask(project, client, ...later)).toEqual({});
  });

  test('a long one keeps the manual notes within the limit in bytes', async () => {
    const project = exampleProject('save-progress');
    const decisions = Array.from({ length: 90 }, (_, at) => `- ${at} ${'交接'.repeat(60)}\n  - Reason: a`);
    project.edit(FILE, '- Chunks', `${decisions.join('\n')}\n- Chunks`);
    const context = contextOf(await ask(project, 'codex', 'SessionStart'));
    expect(Buffer.byteLength(context)).toBeLessThanOrEqual(10_000);
    expect(context).toContain(NOTE);
    expect(context).not.toContain('cut short');
  });
});

describe('shell commands', () => {
  const command = 'npm test';
  const claude = (response, input) => [
    'claude',
    'PostToolUse',
    { ...tool('Bash', { command, ...input }), tool_response: { stdout: '', ...response } },
  ];
  const failure = (error, more) => ['claude', 'PostToolUseFailure', { ...tool('Bash', { command }), error, ...more }];
  const gemini = (output, rest, returnDisplay = output) => [
    'gemini',
    'AfterTool',
    {
      ...tool('run_shell_command', { command }),
      tool_response: { llmContent: `Output: ${output}${rest}`, returnDisplay },
    },
  ];
  const copilot = (textResultForLlm) => [
    'copilot',
    'postToolUse',
    { toolName: 'bash', toolArgs: { command }, toolResult: { textResultForLlm } },
  ];
  const GROUP = '\nProcess Group PGID: 7';
  const runsIn = (project) => runsOf(new Repositories().of(project.dir)).all();

  test.each([
    [0, claude()],
    [3, failure('Exit code 3\nboom')],
    [undefined, failure('Command timed out\nExit code 3\n')],
    [undefined, failure('Exit code 130\n', { is_interrupt: true })],
    [undefined, claude({ backgroundTaskId: 'a' })],
    [undefined, claude({ interrupted: true })],
    [undefined, claude({ returnCodeInterpretation: 'No matches' })],
    [undefined, claude({}, { command: 'npm test | tail' })],
    [undefined, claude({}, { command: 'npm test || true' })],
    [undefined, ['codebuddy', ...claude().slice(1)]],
    [0, gemini('ok', GROUP)],
    [3, gemini('boom', `\nExit Code: 3${GROUP}`)],
    [3, gemini('(empty)', `\nExit Code: 3${GROUP}`, 'Command exited with code: 3')],
    [0, gemini('a\nExit Code: 9', GROUP)],
    [undefined, gemini('[cut]\nExit Code: 9', GROUP, 'long\nExit Code: 9')],
    [undefined, gemini('a', `\nSignal: 9${GROUP}`)],
    [undefined, gemini('Command moved to background (PID: 7).', '')],
    [0, copilot('ok\n<shellId: 1 completed with exit code 0>')],
    [3, copilot('<shellId: 1 completed with exit code 0>\n<shellId: 2 completed with exit code 3>')],
    [undefined, copilot('<command started in background with shellId: 1>')],
  ])('the status is %s for %j', async (status, event) => {
    const project = exampleProject();
    expect(await ask(project, ...event)).toEqual({});
    expect(runsIn(project)[0]?.status).toBe(status);
  });

  test("Codex's status and folder come from its transcript", async () => {
    const project = exampleProject();
    const item = { id: 'call_1', exit_code: 2, cwd: pathToFileURL(project.path('src')).href };
    project.write('.git/log.jsonl', `${JSON.stringify({ payload: { item } })}\n{"half`);
    const fields = { ...tool('Bash', { command: 'pytest' }), transcript_path: project.path('.git/log.jsonl') };
    await ask(project, 'codex', 'PostToolUse', { ...fields, tool_use_id: 'call_2' });
    expect(runsIn(project)).toEqual([]);
    await ask(project, 'codex', 'PostToolUse', { ...fields, tool_use_id: 'call_1' });
    expect(runsIn(project)).toMatchObject([{ status: 2, folder: 'src' }]);
  });

  test.each([
    ['handoff-lint run -- node try.js', 3, ['node try.js']],
    ['npx handoff-lint run -- npm test', 3, ['npm test']],
    ['cd src && ../node_modules/.bin/handoff-lint run -- pytest', 3, ['pytest']],
    ['handoff-lint run -- npm test', 127, []],
    ['grep handoff-lint run -- a.md', 1, []],
  ])('%s, which a sandbox keeps from recording, ends with %i: %j', async (line, status, commands) => {
    const project = exampleProject();
    await ask(project, 'claude', 'PostToolUseFailure', {
      ...tool('Bash', { command: line }),
      error: `Exit code ${status}`,
    });
    expect(runsIn(project).map((run) => run.command)).toEqual(commands);
  });

  test("Claude Code's folder has followed a cd, unless the command failed", async () => {
    const project = exampleProject();
    await ask(project, 'claude', 'PostToolUse', {
      ...claude({}, { command: 'cd src && pytest' })[2],
      cwd: project.path('src'),
    });
    await ask(project, 'claude', 'PostToolUseFailure', {
      ...tool('Bash', { command: 'cd src && mypy' }),
      error: 'Exit code 1',
    });
    expect(runsIn(project).map(({ folder }) => folder)).toEqual(['src', 'src']);
  });

  test('a false pass that the agent was told of still blocks the stop', async () => {
    const project = exampleProject('save-progress');
    project.commit();
    await ask(project, 'claude', 'SessionStart');
    await ask(project, ...failure('Exit code 1'));
    project.edit(FILE, '12 of 12', '13 of 13');
    expect(contextOf(await ask(project, 'claude', 'PostToolUse', tool('Edit', { file_path: FILE })))).toContain(
      'no-false-pass',
    );
    expect((await ask(project, 'claude', 'Stop')).reason).toContain('no-false-pass');
  });

  test('one that is no check does not load the linter', async () => {
    const project = exampleProject('save-progress');
    await ask(project, 'claude', 'SessionStart');
    const load = vi.fn();
    const input = JSON.stringify({
      hook_event_name: 'PostToolUse',
      cwd: project.dir,
      session_id,
      ...claude({}, { command: 'ls' })[2],
    });
    expect(await replyTo(['claude'], () => input, load)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
    expect(load).not.toHaveBeenCalled();
  });
});

describe('the reminder', () => {
  /** The file's time is set, since a file system's clock lags behind. */
  function touch(project, file, text = '// changed\n') {
    project.write(file, text);
    fs.utimesSync(project.path(file), new Date(), new Date(Date.now() + 50));
  }
  async function afterSession(work, before = () => {}) {
    const project = exampleProject('save-progress');
    project.commit();
    before(project);
    await ask(project, 'claude', 'SessionStart');
    work(project);
    return [await ask(project, 'claude', 'Stop'), await ask(project, 'claude', 'Stop')];
  }
  const code = (project) => touch(project, 'src/upload.js');

  test.each([
    ['changed code', code],
    ['a new source file', (project) => touch(project, 'src/retry.js')],
    ['committed code', (project) => [code(project), project.commit()]],
  ])('comes once for %s, and blocks nothing', async (_, work) => {
    expect(await afterSession(work)).toEqual([{ systemMessage: expect.stringContaining(FILE) }, {}]);
  });

  test.each([
    ['prose alone', (project) => touch(project, 'docs/upload.md')],
    [
      'a refreshed note',
      (project) => [code(project), touch(project, FILE, project.read(FILE).replace('8 MB', '4 MB'))],
    ],
    ['code that was changed before', () => {}, (project) => project.write('src/upload.js', '')],
    ['a project with no handoff', code, (project) => fs.rmSync(project.path(FILE))],
    ['a config that turns it off', code, (project) => project.write('.handoff-lint.json', '{"reminder": false}')],
  ])('does not come for %s', async (_, work, before) => {
    expect(await afterSession(work, before)).toEqual([{}, {}]);
  });
});

describe('--preset', () => {
  const schema = {
    title: 'Shift',
    'x-document': { files: ['SHIFT.md'] },
    type: 'object',
    properties: { next: { type: 'string' } },
  };
  const team = `import { definePreset, defineRule } from 'handoff-lint';
    const meta = { id: 'team/never', severity: 'error', summary: 'Never passes.' };
    const never = defineRule(meta, ({ report }) => report({ span: { start: 0, end: 1 }, message: 'No', hint: 'None.' }));
    export default definePreset({ schemas: [new URL('shift.schema.json', import.meta.url)], rules: [never] });`;

  test('its files are guarded and its rules run, from any folder', () => {
    const project = new TestProject({
      'team.mjs': team,
      'shift.schema.json': JSON.stringify(schema),
      'SHIFT.md': '# A\n',
      'src/a': '',
    });
    install(project);
    const run = (hook_event_name, fields) =>
      project.run(['hook', 'claude', '--preset', './team.mjs'], {
        cwd: project.path('src'),
        input: JSON.stringify({ hook_event_name, ...fields }),
      });
    const write = tool('Write', { file_path: project.path('SHIFT.md'), content: token });
    expect(hook(project, 'PreToolUse', write).status).toBe(0);
    expect(run('PreToolUse', write)).toMatchObject({ status: 2, stderr: reason });
    expect(run('PostToolUse', write).stdout).toContain('team/never');
    expect(run('Stop')).toMatchObject({ status: 2, stderr: expect.stringContaining('team/never') });
  });

  test('one that does not load stops handoffs with one line, and no other file', async () => {
    const project = exampleProject('save-progress');
    const run = (event, fields) => send(project, event, fields, ['claude', '--preset', './gone.mjs']);
    const write = (file_path) => run('PreToolUse', tool('Write', { file_path, content: '' }));
    const refusal = { exitCode: 2, stderr: expect.stringMatching(/^[^\n]*gone\.mjs[^\n]*\n$/) };
    expect([await write(FILE), await run('Stop')]).toMatchObject([refusal, refusal]);
    const passes = [
      await write('gone.mjs'),
      await write(path.join('docs', 'a.md')),
      await run('Stop', { stop_hook_active: true }),
    ];
    expect(passes.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0]);
    expect((await run('SessionStart')).stdout).toMatch(/gone\.mjs.*Cap the backoff/);
  });
});

describe.each(['cursor', 'claude'])("Cursor, through %s's settings", (settings) => {
  const from = (project, event, fields) =>
    ask(project, settings, event, {
      cwd: undefined,
      cursor_version: '1',
      conversation_id: 'c',
      workspace_roots: [project.dir],
      ...fields,
    });

  test('gets the note, and is refused a secret and the deletion of manual notes', async () => {
    const project = exampleProject('save-progress');
    expect((await from(project, 'sessionStart')).additional_context).toContain(BRIEF);
    const leak = tool('Write', { file_path: 'HANDOFF.md', content: token });
    expect(await from(project, 'preToolUse', leak)).toEqual({ permission: 'deny', user_message: reason });
    expect((await from(project, 'preToolUse', tool('Delete', { file_path: FILE }))).user_message).toContain(
      'manual notes',
    );
  });

  test.each([
    [{ status: 'completed', loop_count: 0 }, true],
    [{ status: 'completed', loop_count: 1 }, false],
    [{ status: 'aborted', loop_count: 0 }, false],
  ])('a stop with %j', async (fields, isBlocked) => {
    const project = new TestProject({ 'HANDOFF.md': token });
    project.write('HANDOFF.md', `${token}\n`);
    expect('followup_message' in (await from(project, 'stop', fields))).toBe(isBlocked);
    expect(await from(project, 'stop', fields)).not.toHaveProperty('followup_message');
  });

  test.each([
    ['postToolUse', { tool_output: '{"output": "", "exitCode": 0}' }, [0]],
    ['postToolUse', { tool_output: { exitCode: 1 } }, [1]],
    ['postToolUse', { tool_output: '{"shell_id": 4}' }, []],
    ['postToolUseFailure', { failure_type: 'error', error_message: 'Command failed with exit code 3' }, [3]],
    ['postToolUseFailure', { failure_type: 'error', error_message: '1 test failed' }, [1]],
    ['postToolUseFailure', { failure_type: 'error', is_interrupt: true }, []],
    ['postToolUseFailure', { failure_type: 'timeout' }, []],
  ])('%s with %j', async (event, fields, statuses) => {
    const project = exampleProject('save-progress');
    await from(project, event, { ...tool('Shell', { command: 'npm test', cwd: '' }), ...fields });
    expect(
      runsOf(new Repositories().of(project.dir))
        .all()
        .map(({ status }) => status),
    ).toEqual(statuses);
  });

  test('with both set up, only its own answer', async () => {
    const project = exampleProject('save-progress');
    project.run(['setup', 'cursor']);
    expect('additional_context' in (await from(project, 'sessionStart'))).toBe(settings === 'cursor');
  });
});

test('OpenCode, which cannot hold up a stop, has the errors shown', async () => {
  const project = new TestProject();
  project.write('HANDOFF.md', token);
  expect(await ask(project, 'opencode', 'Stop')).toEqual({ systemMessage: reason });
  expect(await ask(project, 'opencode', 'PreToolUse', tool('apply_patch', { patchText: patch }))).toEqual({
    refusal: reason,
  });
});
