import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { clients } from '../../src/hosts/agents/clients/index.ts';
import stored from '../release/0.1.0/stored.json' with { type: 'json' };
import { packageRoot } from '../support/project.js';
import { installed, Project, settingsFile } from './setup-project.js';

const hook = '.git/hooks/pre-commit';
const launcher = clients.claude.launcherFile;
const MARK = 'require("node:fs").writeFileSync("ran", "");';

/** With the real command as its dependency. */
function wiredProject(target, options, files) {
  const project = new Project(files);
  fs.rmSync(project.path(installed), { recursive: true });
  fs.symlinkSync(packageRoot, project.path(installed));
  project.packageRoot = packageRoot;
  project.setup(target, options);
  return project;
}

describe('--check', () => {
  test.each([...Object.keys(clients), 'git'])('the hooks of %s answer, and record nothing', (target) => {
    const project = wiredProject(target);
    expect(project.verdict(target)).toEqual({ target, state: 'answers', file: expect.any(String) });
    expect(fs.existsSync(project.path('.git/handoff-lint'))).toBe(false);
  });

  test.each(['claude', 'git'])('%s: a command that starts but does not guard is broken', (target) => {
    const project = new Project();
    project.setup(target);
    expect(project.verdict(target)).toMatchObject({ state: 'broken', note: expect.stringContaining('did not answer') });
  });

  test.each([
    ['claude', 'find no handoff-lint', (project) => fs.unlinkSync(project.path(installed))],
    ['claude', 'is gone', (project) => fs.rmSync(project.path(launcher))],
    ['claude', 'no hook for Stop', (project) => project.edit(settingsFile, '"Stop"', '"Other"')],
    ['claude', 'not valid JSON', (project) => project.edit(settingsFile, '{', '{,')],
    ['claude', 'disableAllHooks', (project) => project.edit(settingsFile, '{', '{"disableAllHooks": true,')],
    ['claude', 'There is no hook for', (project) => project.write(settingsFile, stored.settings.claude[settingsFile])],
    ['claude', 'no --preset gone', (project) => project.edit(settingsFile, '--json', '--json --preset gone')],
    ['claude', 'bad config', (project) => project.write('.handoff-lint.json', '{"rules": 1}')],
    ['git', 'not executable', (project) => fs.chmodSync(project.path(hook), 0o644)],
    ['git', 'does not run', (project) => project.git('config', 'core.hooksPath', 'elsewhere')],
    ['github', 'nowhere to install', (project) => project.write('package.json', '{}')],
  ])('%s is broken: %s', (target, note, damage) => {
    const project = wiredProject(target);
    damage(project);
    expect(project.verdict(target)).toMatchObject({ state: 'broken', note: expect.stringContaining(note) });
  });

  const ownCopy = (project) => {
    fs.unlinkSync(project.path(installed));
    project.write(`${installed}/dist/bin/handoff-lint.cjs`, MARK);
  };
  test.each([
    ['claude', 'a line', 'wired', (project) => project.edit(settingsFile, '--json', '--json; touch ran')],
    ['claude', 'a path', 'wired', (project) => project.edit(settingsFile, '${CLAUDE_PROJECT_DIR}', '$(touch ran)')],
    ['claude', 'an argument', 'broken', (it) => it.edit(settingsFile, '--json', '--json --preset \\"$(touch ran)\\"')],
    ['claude', 'a launcher', 'wired', (project) => project.edit(launcher, 'const args', `${MARK} const args`)],
    ['claude', 'a command', 'wired', ownCopy],
    ['git', 'a command', 'wired', ownCopy],
    ['git', 'a line', 'wired', (project) => project.edit(hook, '  common=', '  touch ran\n  common=')],
    ['git', 'the rest of a script', 'answers', (project) => project.edit(hook, '# Check', 'touch ran\n# Check')],
  ])("%s: %s of the repository's does not run", (target, _, state, change) => {
    const project = wiredProject(target);
    change(project);
    expect(project.verdict(target).state).toBe(state);
    expect(fs.existsSync(project.path('ran'))).toBe(false);
  });

  test('a preset is found but not loaded', () => {
    const project = wiredProject('codex', { preset: 'a "$b".cjs' }, { 'a "$b".cjs': MARK });
    expect(project.verdict('codex')).toMatchObject({ state: 'answers', note: expect.stringContaining('preset') });
    expect(fs.existsSync(project.path('ran'))).toBe(false);
  });

  test('the status is 1 if a target is broken or none is wired, and 2 for flags that do not go together', () => {
    const project = new Project();
    const statusOf = (...args) => project.run(['setup', ...args]).status;
    expect(statusOf('--check')).toBe(1);
    project.setup('github');
    expect([statusOf('--check'), statusOf('git', '--check')]).toEqual([0, 1]);
    project.write('package.json', '{}');
    expect(statusOf('--check')).toBe(1);
    for (const args of [['--remove'], ['git', '--check', '--remove'], ['git', '--from', 'a.tgz']])
      expect(statusOf(...args)).toBe(2);
  });
});
