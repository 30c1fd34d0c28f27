import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { Refusal, UsageError } from '../../src/base/errors.ts';
import { clients } from '../../src/hosts/agents/clients/index.ts';
import { addHooks } from '../../src/hosts/setup/settings.ts';
import { packageRoot, TestProject } from '../support/project.js';
import { addPackage, installed, Project, settingsFile, workflowFile } from './setup-project.js';

const statuses = (changes) => [...new Set(changes.map(({ status }) => status))];

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('every target', () => {
  test.each([...Object.keys(clients), 'git', 'github'])(
    '%s: a dry run foretells it, a repeat changes nothing',
    (target) => {
      const project = new Project();
      const foretold = project.setup(target, { dryRun: true });
      expect(foretold.filter((change) => fs.existsSync(project.path(change.path)))).toEqual([]);

      const changes = project.setup(target);
      expect(changes).toEqual(foretold);
      expect(statuses(changes)).toEqual(['created']);
      const texts = changes.map((change) => project.read(change.path));
      expect(statuses(project.setup(target))).toEqual(['unchanged']);
      expect(changes.map((change) => project.read(change.path))).toEqual(texts);
    },
  );

  test.each([
    ['claude', 'fsyncSync'],
    ['claude', 'mkdirSync'],
    ['github', 'fsyncSync'],
    ['git', 'fsyncSync'],
    ['git', 'chmodSync'],
  ])('%s: whenever %s starts to fail, all is as it was', (target, call) => {
    const project = new Project({ [settingsFile]: '{"model": "x"}' });
    project.writeProgram('.git/hooks/pre-commit', '#!/usr/bin/env python3\n');
    const before = project.snapshot();

    const real = fs[call];
    let left;
    vi.spyOn(fs, call).mockImplementation((...args) => {
      if (left-- > 0) return real(...args);
      throw Object.assign(new Error(), { code: 'ENOSPC', errno: -os.constants.errno.ENOSPC });
    });
    for (let allowed = 0; ; allowed++) {
      left = allowed;
      try {
        project.setup(target);
      } catch (error) {
        expect(error.message).toMatch(/^Cannot write .*\(ENOSPC\)$/);
        expect(project.snapshot()).toEqual(before);
        continue;
      }
      return expect(allowed).toBeGreaterThan(0);
    }
  });

  test('an unknown target is wrong usage', () => {
    expect(() => new Project().setup('constructor')).toThrow(UsageError);
  });

  test('a subfolder sets up the root', () => {
    const project = new Project({ 'src/a.js': '' });
    expect(project.setup('claude', { cwd: project.path('src') })[0].path).toBe(`../${settingsFile}`);
  });

  test('a repository in the home folder is not the project', () => {
    const home = new Project({ 'app/a.js': '' });
    vi.stubEnv('HOME', home.dir);
    expect(home.setup('claude', { cwd: home.path('app') })[0].path).toBe(settingsFile);
    expect(fs.existsSync(home.path('.claude'))).toBe(false);
  });
});

describe('agent hooks', () => {
  test.each(Object.keys(clients).filter((it) => it !== 'opencode'))(
    "%s: run in a subfolder of a teammate's copy",
    (client) => {
      const project = new Project({ 'src/a.js': '' });
      project.setup(client);
      const copy = new TestProject({}, { git: false }).path('my copy');
      fs.cpSync(project.dir, copy, { recursive: true });

      const command = project.stopCommand(client);
      expect(command).not.toContain(project.dir);
      const env = { [`${client.toUpperCase()}_PROJECT_DIR`]: copy };
      expect(project.shell(command, path.join(copy, 'src'), env)).toEqual({
        status: 0,
        output: expect.stringContaining(`ran hook ${client} --`),
      });
    },
  );

  test('run outside a repository', () => {
    const project = new Project({}, { git: false });
    project.setup('codex');
    expect(project.shell(project.stopCommand('codex')).output).toBe('ran hook codex --json\n');
  });

  test('find an install outside the project, which no file to be committed names', () => {
    const project = new Project().uninstall();
    const changes = project.setup('codex');
    expect(changes.find(({ path }) => path.startsWith('.git/')).note).toContain('this machine');
    expect(project.shell(project.stopCommand('codex')).output).toBe('ran hook codex --json\n');
    project.commit();
    expect(() => project.git('grep', '工具')).toThrow();
  });

  test('find an install outside a folder that is no repository', () => {
    const project = new Project({}, { git: false }).uninstall();
    project.setup('codex');
    expect(project.shell(project.stopCommand('codex')).output).toBe('ran hook codex --json\n');
  });

  test("find the main worktree's install from a fresh one", () => {
    const project = new Project();
    project.setup('gemini');
    project.commit();
    const tree = new TestProject({}, { git: false }).path('second tree');
    project.git('worktree', 'add', '-qb', 'second', tree);
    expect(project.shell(project.stopCommand('gemini'), tree).output).toBe('ran hook gemini --json\n');
  });

  test.each(['link', 'shim'])('find a global install through a %s on the PATH', (kind) => {
    const project = new Project().uninstall();
    const program = path.join(project.packageRoot, 'dist/bin/handoff-lint.cjs');
    const bin = new TestProject({}, { git: false });
    fs.symlinkSync(program, bin.path(kind === 'link' ? 'handoff-lint' : 'target'));
    if (kind === 'shim')
      fs.writeFileSync(bin.path('handoff-lint'), `#!/bin/sh\nexec node ${bin.dir}/target "$@"\n`, { mode: 0o755 });
    vi.stubEnv('PATH', `${bin.dir}:${process.env.PATH}`);
    expect(project.setup('codex').filter(({ path }) => path.startsWith('.git/'))).toEqual([]);
    expect(project.shell(project.stopCommand('codex')).output).toBe('ran hook codex --json\n');
  });

  test("name no path into npx's cache, and say to install", () => {
    const project = new Project().uninstall();
    project.packageRoot = addPackage(new TestProject({}, { git: false }), `_npx/0f/${installed}`);
    const changes = project.setup('claude');
    expect(changes.filter((it) => project.read(it.path).includes('_npx'))).toEqual([]);
    expect(changes[1].note).toContain('install');
  });

  test.each([
    ['claude', 'the command', 'not installed'],
    ['gemini', 'the command', 'not installed'],
    ['copilot', 'the command', 'not installed'],
    ['copilot', 'Node', 'Node.js'],
  ])('%s: a teammate who lacks %s gets one notice, and nothing is blocked', (client, lacking, notice) => {
    const project = new Project();
    project.setup(client);
    project.uninstall();
    const bin = new TestProject({}, { git: false });
    fs.symlinkSync(project.shell('command -v git').output.trim(), bin.path('git'));
    if (lacking !== 'Node') fs.symlinkSync(process.execPath, bin.path('node'));
    const replies = Object.entries(JSON.parse(project.read(clients[client].settingsFile)).hooks).flatMap(
      ([event, entries]) =>
        entries.map((entry) =>
          spawnSync('/bin/sh', ['-c', entry.bash ?? entry.hooks[0].command], {
            cwd: project.dir,
            env: { PATH: bin.dir, CLAUDE_PROJECT_DIR: project.dir },
            input: JSON.stringify({ hook_event_name: event }),
            encoding: 'utf8',
          }),
        ),
    );
    expect(replies.filter(({ status }) => status !== 0)).toEqual([]);
    expect(replies.flatMap(({ stdout }) => (stdout ? JSON.parse(stdout).systemMessage : []))).toEqual([
      expect.stringContaining(notice),
    ]);
  });

  test.each(['claude', 'codex', 'gemini'])("%s: take the place of release 0.1.0's", (client) => {
    const { settings } = JSON.parse(fs.readFileSync(path.join(packageRoot, 'tests/release/0.1.0/stored.json'), 'utf8'));
    const [fresh, old] = [new Project(), new Project(settings[client])];
    const linesOf = (project) => {
      project.setup(client);
      return project
        .read(clients[client].settingsFile)
        .match(/"command": .*/g)
        .sort();
    };
    expect(linesOf(old)).toEqual(linesOf(fresh));
  });

  test("name pnpm's link, not the versioned folder behind it", () => {
    const project = new Project().uninstall();
    project.packageRoot = addPackage(project, `node_modules/.pnpm/handoff-lint@1/${installed}`);
    fs.symlinkSync(project.packageRoot, project.path(installed));
    project.setup('claude');
    expect(project.read(clients.claude.launcherFile)).toContain(`"${installed}/dist/bin/handoff-lint.cjs"`);
  });

  test("have the client's events, matcher and unit of time", () => {
    const { hooks } = JSON.parse(addHooks(undefined, 'gemini', 'run'));
    const ours = [{ type: 'command', command: 'run hook gemini --json; exit 0', timeout: 30_000 }];
    const writes = { matcher: '^(write_file|replace)$', hooks: ours };
    expect(hooks).toEqual({
      SessionStart: [{ hooks: [{ ...ours[0], command: 'run hook gemini --json' }] }],
      BeforeAgent: [{ hooks: ours }],
      BeforeTool: [writes],
      AfterTool: [writes, { matcher: '^run_shell_command$', hooks: ours }],
      AfterAgent: [{ hooks: ours }],
      PreCompress: [{ matcher: 'manual', hooks: ours }],
    });
  });
});

describe("the user's settings", () => {
  const mine = { hooks: [{ type: 'command', command: 'echo mine' }] };
  const settings = { model: 'x', hooks: { Stop: [mine], PostToolUse: [], Other: 1 }, env: {} };
  const command = 'handoff-lint';
  const onlyAdds = (before, after) =>
    [...after].reduce((rest, char) => (rest.startsWith(char) ? rest.slice(char.length) : rest), before) === '';

  test.each([
    ['two spaces', (value) => `${JSON.stringify(value, null, 2)}\n`],
    ['four spaces and no final break', (value) => JSON.stringify(value, null, 4)],
    ['tabs, CRLF and a BOM', (value) => `\uFEFF${JSON.stringify(value, null, '\t')}\n`.replaceAll('\n', '\r\n')],
  ])('keep %s, and their mode', (_, format) => {
    const project = new Project();
    project.writeProgram(settingsFile, format(settings), 0o600);
    expect(project.setup('claude')[0].status).toBe('updated');

    const text = project.read(settingsFile);
    const merged = JSON.parse(text.trim());
    expect(text).toBe(format(merged));
    expect(Object.keys(merged)).toEqual(['model', 'hooks', 'env']);
    expect(merged.hooks.Stop).toEqual([mine, { hooks: [expect.objectContaining({ timeout: 30 })] }]);
    expect(fs.statSync(project.path(settingsFile)).mode & 0o777).toBe(0o600);
  });

  test('keep what writing the JSON anew would change', () => {
    const own = '{\n  "b": [1.0, 12345678901234567890], "2": "\\u00e9 \\/ // /* #",\n\n  "1": {"a":1}';
    expect(addHooks(`${own}\n}`, 'claude', command).startsWith(`${own},\n  "hooks": {\n`)).toBe(true);
  });

  test('keep comments where the client allows them', () => {
    const before = '// top\n{\n  "url": "http://a", /* } */\n  "hooks": { // none yet\n  },\n  "last": 1 // "why"\n}\n';
    const after = addHooks(before, 'gemini', command);
    expect(onlyAdds(before, after)).toBe(true);
    expect(after).toContain('"hooks": { // none yet\n    "SessionStart": [');
    expect(addHooks(after, 'gemini', 'other')).toBe(after);
    expect(addHooks('{\n  "a": 1 // why\n}', 'gemini', 'run')).toContain('"a": 1, // why\n  "hooks"');
  });

  test('keep any values in any layout', () => {
    const values = fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue({ stringUnit: 'binary' }));
    const own = fc.constantFrom({}, { hooks: {} }, settings);
    const property = fc.property(values, own, fc.constantFrom('', ' ', '\t', '    '), (others, hooks, indent) => {
      const before = JSON.stringify({ a: others, ...hooks, z: others }, null, indent);
      const after = addHooks(before, 'claude', command);
      expect(onlyAdds(before, after)).toBe(true);
      expect({ ...JSON.parse(after), hooks: 0 }).toEqual({ ...JSON.parse(before), hooks: 0 });
      expect(JSON.stringify(JSON.parse(after).hooks).split(`${command} hook claude`)).toHaveLength(
        clients.claude.hooks.length + 1,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('keep our hook as they changed it', () => {
    const project = new Project().uninstall();
    project.setup('claude');
    project.edit(settingsFile, '--json;', '--json 2>>log;');
    project.edit(settingsFile, '"timeout": 30', '"timeout": 5');
    expect(project.setup('claude')[0].status).toBe('unchanged');
  });

  test('may be an empty file', () => {
    expect(addHooks('\n', 'claude', command)).toBe(addHooks(undefined, 'claude', command));
  });

  test.each([
    ['{\n"a": 1,\n}', 'not valid JSON (line 3)'],
    ['{"key": private}', 'not valid JSON (line 1).'],
    ['// comment\n{}', 'not valid JSON'],
    ['[]', 'not a JSON object'],
    ['{"hooks": {}, "hooks": {}}', 'same key twice'],
    ['{"hooks": []}', '"hooks" is not an object'],
    ['{"hooks": null}', '"hooks" is not an object'],
    ['{"hooks": {"Stop": {}}}', 'hooks.Stop'],
    ['{"hooks": {"Stop": ["echo"]}}', 'hooks.Stop'],
    ['{"hooks": {"Stop": [{"hooks": "echo"}]}}', 'hooks.Stop'],
    [Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
  ])('are refused as %j, and nothing is written', (text, cause) => {
    const project = new Project({ [settingsFile]: text });
    expect(() => project.setup('claude')).toThrow(Refusal);
    expect(() => project.setup('claude')).toThrow(cause);
    expect(() => project.setup('claude')).not.toThrow('private');
    expect(fs.readdirSync(project.path('.claude'))).toEqual(['settings.json']);
    expect(fs.readFileSync(project.path(settingsFile))).toEqual(Buffer.from(text));
  });
});

describe('skills and links', () => {
  test('an edited skill is kept; other line ends are no edit', () => {
    const project = new Project();
    const [, , edited, converted] = project.setup('gemini').map((change) => change.path);
    project.write(edited, 'mine');
    project.write(converted, project.read(converted).replaceAll('\n', '\r\n'));
    expect(project.setup('codex').slice(2, 4)).toEqual([
      { path: edited, status: 'unchanged', note: expect.stringContaining('Kept') },
      { path: converted, status: 'unchanged' },
    ]);
    expect(project.read(edited)).toBe('mine');
  });

  test.each([
    ['claude', '.claude', ''],
    ['claude', '.claude/skills', ''],
    ['claude', settingsFile, 'settings.json'],
    ['claude', settingsFile, 'missing.json'],
    ['github', '.github', ''],
    ['git', '.git/hooks', ''],
  ])('%s: nothing is written through %s linked out of the project', (target, link, destination) => {
    const project = new Project();
    const outside = new TestProject({ 'settings.json': '{}' }, { git: false });
    fs.rmSync(project.path(link), { recursive: true, force: true });
    fs.mkdirSync(path.dirname(project.path(link)), { recursive: true });
    fs.symlinkSync(outside.path(destination), project.path(link));
    const before = project.git('status', '--short', '-uall');

    expect(() => project.setup(target)).toThrow(Refusal);
    expect([fs.readdirSync(outside.dir), outside.read('settings.json')]).toEqual([['settings.json'], '{}']);
    expect(project.git('status', '--short', '-uall')).toBe(before);
  });

  test('a link within the project is followed and stays a link', () => {
    const project = new Project({ 'config/claude.json': '{}', '.claude/other': '' });
    fs.symlinkSync('../config/claude.json', project.path(settingsFile));
    project.setup('claude');
    expect(project.read('config/claude.json')).toContain('hook claude');
    expect(fs.lstatSync(project.path(settingsFile)).isSymbolicLink()).toBe(true);
  });

  test.each(['.claude', `${settingsFile}/file`, '.claude/skills'])('a file at %s is refused', (file) => {
    expect(() => new Project({ [file]: '' }).setup('claude')).toThrow(Refusal);
  });
});

describe('git', () => {
  const hook = '.git/hooks/pre-commit';
  const ran = 'ran check --staged\n';

  function expectGuarded(project, userOutput = '', cwd = '') {
    expect(project.tryCommit(0, cwd)).toEqual({ status: 0, output: ran + userOutput });
    expect(project.tryCommit(1, cwd).status).toBe(1);
    expect(statuses(project.setup('git'))).toEqual(['unchanged']);
  }

  test('the check decides over a commit, also from a subfolder', () => {
    const project = new Project({ 'src/a.js': '' });
    project.setup('git', { cwd: project.path('src') });
    expectGuarded(project, '', 'src');
  });

  test("an install outside the project serves until there is the project's own", () => {
    const project = new Project().uninstall();
    project.setup('git');
    expect(project.read(hook)).not.toContain('工具');
    expectGuarded(project);
    fs.rmSync(project.packageRoot, { recursive: true });
    project.packageRoot = addPackage(project);
    expectGuarded(project);
  });

  test('a missing install stops the commit and says why', () => {
    const project = new Project();
    project.setup('git');
    expect(project.uninstall().tryCommit(0)).toEqual({ status: 1, output: expect.stringContaining('not installed') });
  });

  test.each([
    ['ends in exit 0', '#!/bin/sh\necho mine\nexit 0\n'],
    ['ends in exec', '#!/usr/bin/env bash\nset -eu\ncd /\nexec echo mine'],
    ['has no shebang', 'echo mine\n'],
    ['mentions the check in a comment', '#!/bin/sh -e\n# handoff-lint check --staged\necho mine\n'],
    ['is in another language', '#!/usr/bin/env node\nconsole.log("mine");\n'],
    ['is not UTF-8', Buffer.from('#!/bin/sh\n# \xe9\necho mine\n', 'latin1')],
  ])('a hook that %s still runs', (_, text) => {
    const project = new Project({ 'package.json': '{"type": "module"}' });
    project.writeProgram(hook, text);
    expect(project.setup('git').at(-1)).toEqual({ path: hook, status: 'updated' });
    expectGuarded(project, 'mine\n');
  });

  test.each(['#!/bin/sh\nexit 3\n', '#!/usr/bin/env node\nprocess.exit(3)\n'])('%j still stops a commit', (text) => {
    const project = new Project();
    project.writeProgram(hook, text);
    project.setup('git');
    expect(project.tryCommit(0)).toEqual({ status: 1, output: ran });
  });

  test('a hook that was switched off stays off', () => {
    const project = new Project();
    project.writeProgram(hook, '#!/bin/sh\nexit 1\n', 0o644);
    expect(project.setup('git')[0].note).toContain('stays off');
    expectGuarded(project);
  });

  test('a linked hook runs, and its target is untouched', () => {
    const project = new Project();
    const outside = new Project();
    outside.writeProgram('shared', '#!/bin/sh\necho mine\n');
    fs.symlinkSync(outside.path('shared'), project.path(hook));
    project.setup('git');
    expectGuarded(project, 'mine\n');
    expect(outside.read('shared')).toBe('#!/bin/sh\necho mine\n');
  });

  test('a hook that was moved aside is never overwritten', () => {
    const project = new Project({ [`${hook}-original`]: 'first' });
    project.writeProgram(hook, '#!/usr/bin/env node\n');
    expect(() => project.setup('git')).toThrow('already exists');
  });

  test('a hook that runs the check in its own way is left alone', () => {
    const project = new Project();
    project.writeProgram(hook, '#!/bin/sh\nnode_modules/.bin/handoff-lint --staged --strict\n');
    expect(statuses(project.setup('git'))).toEqual(['unchanged']);
  });

  test("husky gets the check in the user's script, fit to commit", () => {
    const project = new Project({ '.husky/_/h': '', '.husky/pre-commit': 'echo mine\n' });
    project.writeProgram('.husky/_/pre-commit', '#!/bin/sh\nsh -e .husky/pre-commit\n');
    project.git('config', 'core.hooksPath', '.husky/_');
    expect(project.setup('git')).toEqual([{ path: '.husky/pre-commit', status: 'updated' }]);
    expect(project.read('.husky/pre-commit')).not.toContain(project.dir);
    expectGuarded(project, 'mine\n');
  });

  test.each([
    ['husky', '.husky'],
    ['cd . && husky install config/husky', 'config/husky'],
  ])('husky that %j will start is guarded before and after', (prepare, folder) => {
    const project = new Project({ 'package.json': JSON.stringify({ scripts: { prepare } }) });
    project.setup('git');
    expectGuarded(project);
    project.write(`${folder}/_/h`, '');
    project.writeProgram(`${folder}/_/pre-commit`, `#!/bin/sh\nsh -e ${folder}/pre-commit\n`);
    project.git('config', 'core.hooksPath', `${folder}/_`);
    expectGuarded(project);
  });

  test('a script that is committed lets a teammate who lacks the command commit, with one notice', () => {
    const project = new Project().uninstall();
    project.git('config', 'core.hooksPath', '.githooks');
    project.setup('git');
    expectGuarded(project);
    expect(project.read('.githooks/pre-commit')).not.toContain('工具');
    fs.rmSync(project.path('.git/handoff-lint'), { recursive: true });
    expect(project.tryCommit(1)).toEqual({ status: 0, output: expect.stringMatching(/^.*not installed.*\n$/) });
  });

  test("a cache such as npx's is refused", () => {
    const project = new Project().uninstall();
    project.packageRoot = addPackage(new TestProject({}, { git: false }), `_npx/0f/${installed}`);
    expect(() => project.setup('git')).toThrow('Install it');
  });

  test("release 0.1.0's lines are renewed, with the user's flags", () => {
    const { commitHook } = JSON.parse(
      fs.readFileSync(path.join(packageRoot, 'tests/release/0.1.0/stored.json'), 'utf8'),
    );
    const [fresh, old] = [new Project(), new Project()];
    old.writeProgram(hook, commitHook[hook].replace('--staged', '--staged --strict'));
    for (const project of [fresh, old]) project.setup('git');
    expect(old.read(hook)).toBe(fresh.read(hook).replace('--staged', '--staged --strict'));
  });

  test('older husky, which starts the script twice, runs the check once', () => {
    const project = new Project({ '.husky/_/husky.sh': '[ -n "$again" ] || { again=1 sh -e "$0"; exit $?; }\n' });
    project.writeProgram('.husky/pre-commit', '#!/bin/sh\n. "$(dirname -- "$0")/_/husky.sh"\n\necho mine\n');
    project.git('config', 'core.hooksPath', '.husky');
    project.setup('git');
    expectGuarded(project, 'mine\n');
  });

  test("the pre-commit framework's hook is untouched", () => {
    const project = new Project();
    project.writeProgram(hook, '#!/bin/sh\n# File generated by pre-commit\n[ ! -x "$0.legacy" ] || exec "$0.legacy"\n');
    expect(project.setup('git')).toEqual([{ path: `${hook}.legacy`, status: 'created' }]);
    expectGuarded(project);

    project.write('.pre-commit-config.yaml', 'repos:\n- repo: local\n  hooks:\n  - id: handoff-lint\n');
    expect(project.setup('git')[0].note).toContain('already runs');
  });

  test('a hook that its manager may rewrite gets a note', () => {
    const project = new Project();
    project.writeProgram(hook, '#!/bin/sh\nlefthook run pre-commit\n');
    expect(project.setup('git')[0].note).toContain('lefthook may rewrite');
  });

  test('core.hooksPath in the project is used', () => {
    const project = new Project({ 'src/a.js': '' });
    project.git('config', 'core.hooksPath', 'my hooks');
    expect(project.setup('git', { cwd: project.path('src') })[0].path).toBe('../my hooks/pre-commit');
    expectGuarded(project);
  });

  test('a shared core.hooksPath is refused, with a way out', () => {
    const project = new Project();
    const shared = new TestProject({ config: `[core]\nhooksPath = ${project.path('hooks')}\n` }, { git: false });
    vi.stubEnv('GIT_CONFIG_GLOBAL', shared.path('config'));
    expect(() => project.setup('git')).toThrow('git config core.hooksPath .githooks');
    project.git('config', 'core.hooksPath', shared.dir);
    expect(() => project.setup('git')).toThrow('git config core.hooksPath .githooks');
    expect(fs.readdirSync(shared.dir)).toEqual(['config']);
  });

  test.each(['main', 'linked'])('worktrees share a hook and the install in the %s one', (holder) => {
    const project = new Project();
    project.commit();
    const linked = new TestProject({}, { git: false });
    project.git('worktree', 'add', '-q', linked.dir);
    if (holder === 'linked') fs.renameSync(project.path('node_modules'), linked.path('node_modules'));
    const cwd = holder === 'linked' ? linked.dir : project.dir;
    project.setup('git', { cwd, packageRoot: path.join(cwd, installed) });
    for (const folder of [project.dir, linked.dir])
      expect(project.tryCommit(1, folder)).toEqual({ status: 1, output: ran });
  });

  test('no repository is wrong usage', () => {
    expect(() => new Project({}, { git: false }).setup('git')).toThrow(UsageError);
  });
});

describe('--preset', () => {
  const odd = `lint/it's a "$(echo x)" #1: 队.mjs`;
  const presetPackage = { 'package.json': '{"main": "index.js"}', 'index.js': '' };
  const withPackage = (folder) =>
    Object.fromEntries(Object.entries(presetPackage).map(([name, text]) => [`${folder}/${name}`, text]));
  const files = {
    [odd]: '',
    'lint/team.mjs': '',
    ...withPackage('node_modules/@a/b'),
    ...withPackage('lint/node_modules/own'),
  };
  const outputs = {
    claude: (project) => project.shell(project.stopCommand('claude'), 'lint', { CLAUDE_PROJECT_DIR: project.dir }),
    codex: (project) => project.shell(project.stopCommand('codex'), 'lint'),
    git: (project) => project.tryCommit(0, 'lint'),
    github: (project) => project.shell(parse(project.read(workflowFile)).jobs['handoff-lint'].steps.at(-1).run),
  };

  test.each(Object.keys(outputs))('%s gets it, renews it, and keeps it when none is given', (target) => {
    const project = new Project(files);
    const root = target.startsWith('git') ? '.' : project.dir;
    project.setup(target);
    for (const [preset, passed] of [
      [path.basename(odd), `${root}/${odd}`],
      ['./team.mjs', `${root}/lint/team.mjs`],
      ['@a/b', '@a/b'],
      ['own', `${root}/lint/node_modules/own/index.js`],
      ['save-progress', 'save-progress'],
    ]) {
      const options = { cwd: project.path('lint'), preset };
      expect(project.setup(target, options)[0].status).toBe('updated');
      expect(statuses([...project.setup(target, options), ...project.setup(target)])).toEqual(['unchanged']);
      const given = outputs[target](project).output.split(' --preset ').slice(1);
      expect(given.map((it) => it.replace(/^\.\/(?:\.\.\/)*\.(?=\/)/, project.dir))).toEqual([`${passed}\n`]);
    }
  });

  test("is in each of the skills' commands that takes it", async () => {
    const project = new Project(files);
    const commands = (changes) =>
      changes.flatMap(({ path }) =>
        path.endsWith('.md') ? project.read(path).match(/(?<=`handoff-lint )[^`]+/g) : [],
      );
    project.setup('claude', { preset: odd });
    project.setup('claude', { preset: 'save-progress' });
    const given = commands(project.setup('claude'));
    const others = new Set(given.filter((it) => !it.includes(' --preset save-progress')).map((it) => it.split(' ')[0]));
    expect([...others].sort()).toEqual(['history', 'memory', 'run']);
    expect(given.filter((it) => /^memory (?!init|.*--preset)/.test(it) || it.includes('队'))).toEqual([]);
    for (const command of given.filter((it) => it.includes('--preset')))
      expect((await project.call(command.split(' '))).stderr).not.toContain('--help');
  });

  test('a file outside the project is named with a note, and refused for CI', () => {
    const preset = new TestProject({ 'team.mjs': '' }, { git: false }).path('team.mjs');
    const project = new Project();
    expect(project.setup('git', { preset })[0].note).toContain('outside the project');
    expect(project.tryCommit(0).output).toContain(preset);
    expect(() => project.setup('github', { preset })).toThrow('CI cannot reach');
  });

  test.each([
    ['git', '.git/hooks/pre-commit', 'handoff-lint check --staged\n'],
    ['github', workflowFile, 'name: mine\n'],
  ])("%s: the user's own command stays, with a note", (target, file, text) => {
    const project = new Project();
    project.writeProgram(file, text);
    expect(project.setup(target, { preset: 'skill-memory' })[0].note).toContain('Add --preset skill-memory');
    expect(project.read(file)).toBe(text);
  });

  test.each([
    ['missing.mjs', 'there is no preset'],
    ['broken.mjs', 'cannot load the preset broken.mjs: oops'],
  ])('%s gives one line and status 2, and nothing is written', (preset, cause) => {
    const project = new TestProject({ 'broken.mjs': 'throw new Error("oops")' });
    for (const command of [['setup', 'claude'], ['lsp']]) {
      const { status, output } = project.run([...command, '--preset', preset]);
      expect([status, output.trimEnd().split('\n')]).toEqual([2, [expect.stringContaining(cause)]]);
    }
    expect(fs.existsSync(project.path('.claude'))).toBe(false);
  });

  test('a path that cannot be quoted is refused', () => {
    expect(() => new Project({ '${{ a }}.mjs': '' }).setup('github', { preset: '${{ a }}.mjs' })).toThrow('Rename');
  });
});

describe('github', () => {
  const manifest = (from, rest) => JSON.stringify({ devDependencies: { 'handoff-lint': from }, ...rest });
  const stepsOf = (project) => parse(project.read(workflowFile)).jobs['handoff-lint'].steps;

  test.each([
    [{ 'package-lock.json': '' }, /^npm ci$/],
    [{}, /^npm install$/],
    [{ 'pnpm-lock.yaml': '' }, /pnpm install$/],
    [{ 'yarn.lock': '' }, /yarn install$/],
    [
      { 'package-lock.json': '', 'package.json': manifest('file:a.tgz', { packageManager: 'pnpm@10.0.0' }) },
      /pnpm install$/,
    ],
  ])('installs a project with %j', (files, install) => {
    const project = new Project({ 'package.json': manifest('file:vendor/a.tgz'), ...files });
    expect(project.setup('github')).toEqual([{ path: workflowFile, status: 'created' }]);
    expect(stepsOf(project)[2].run).toMatch(install);
  });

  test.each(['.', "web: it's #1"])('runs the copy installed in %j, with the whole history', (folder) => {
    const project = new Project({
      [`${folder}/package.json`]: manifest('1'),
      [`${folder}/package-lock.json`]: '',
    }).uninstall();
    project.setup('github', { cwd: project.path(folder) });
    addPackage(project, `${folder}/${installed}`);

    const [checkout, , install, check, health] = stepsOf(project);
    expect(checkout.with['fetch-depth']).toBe(0);
    expect(install['working-directory'] ?? '.').toBe(folder);
    expect(check.env.BASE).toBe('${{ github.event.pull_request.base.sha }}');
    expect(project.shell(check.run, '', { BASE: 'abc' }).output).toBe(
      'ran check --format github --base abc --only-new\n',
    );
    expect(project.shell(health.run).output).toBe('ran memory health --strict\n');
  });

  test.each([
    [{ 'package.json': manifest('^0.1.0') }, 'asks a registry'],
    [{ 'package.json': manifest('file:../handoff-lint') }, 'outside the repository'],
  ])('says when CI cannot install the package: %j', (files, note) => {
    expect(new Project(files).setup('github')[0].note).toContain(note);
  });

  const python = (files) => new Project({ 'package.json': '{}', 'pyproject.toml': '', ...files }).uninstall();

  test.each([
    [{ "tools/it's $a/handoff-lint-0.1.0.tgz": '' }, undefined, "./tools/it's $a/handoff-lint-0.1.0.tgz"],
    [{ 'lint.tgz': '' }, 'lint.tgz', './lint.tgz'],
    [{}, 'git+https://example.test/a.git#abc', 'git+https://example.test/a.git#abc'],
  ])('without a dependency, installs from %j or %s, and keeps to that', (files, from, source) => {
    const project = python(files);
    project.setup('github', { from });
    expect(stepsOf(project)[2].env).toEqual({ SOURCE: source });
    expect(statuses(project.setup('github'))).toEqual(['unchanged']);
    expect(project.remove('github')).toEqual([{ path: workflowFile, status: 'removed' }]);
  });

  test.each([
    [{}, undefined, 'nowhere to install'],
    [{ 'handoff-lint-1.tgz': '', 'handoff-lint-2.tgz': '' }, undefined, 'Choose with --from'],
    [{}, 'handoff-lint', '--from takes a tarball'],
    [{}, 'git+https://me:word@example.test/a.git', 'credential'],
    [{}, 'https://example.test/${{github.token}}', 'cannot hold'],
  ])('with %j and --from %s, says what is missing and writes nothing', (files, from, cause) => {
    const project = python(files);
    expect(() => project.setup('github', { from })).toThrow(cause);
    expect(fs.existsSync(project.path('.github'))).toBe(false);
  });

  test('renews a workflow whose install line npm 12 refuses', () => {
    const project = python({});
    project.setup('github', { from: 'git+https://example.test/a.git#abc' });
    project.edit(workflowFile, ' --allow-git=root --allow-remote=root', '');
    expect(statuses(project.setup('github'))).toEqual(['updated']);
    expect(stepsOf(project)[2].run).toContain(' --allow-git=root ');
  });

  test('says that git ignores the tarball', () => {
    const project = python({ '.gitignore': '*.tgz', 'handoff-lint-1.tgz': '' });
    expect(project.setup('github')[0].note).toContain('Git ignores');
    expect(project.verdict('github').state).toBe('broken');
  });

  test('keeps an edited workflow', () => {
    const project = new Project({ [workflowFile]: 'name: mine\n' });
    expect(project.setup('github')).toEqual([
      { path: workflowFile, status: 'unchanged', note: expect.stringContaining('Kept') },
    ]);
    expect(project.read(workflowFile)).toBe('name: mine\n');
  });
});
