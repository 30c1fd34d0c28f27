import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { packageRoot, TestProject } from '../support/project.js';
import { install, token } from './support.js';

/** A copy that can reach nothing else of this package. */
function copyOfPlugin() {
  const folder = new TestProject({}, { git: false }).path('my plugin');
  fs.cpSync(path.join(packageRoot, 'dist/plugin'), folder, { recursive: true });
  return folder;
}

function replyToLeak(plugin, project) {
  const { hooks } = JSON.parse(fs.readFileSync(path.join(plugin, 'hooks/hooks.json'), 'utf8'));
  const call = { tool_name: 'Write', tool_input: { file_path: project.path('HANDOFF.md'), content: token } };
  return spawnSync('sh', ['-c', hooks.PreToolUse[0].hooks[0].command], {
    cwd: project.dir,
    env: { ...process.env, CLAUDE_PLUGIN_ROOT: plugin, CLAUDE_PROJECT_DIR: project.dir, XDG_CACHE_HOME: plugin },
    input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd: project.dir, ...call }),
    encoding: 'utf8',
  }).stdout;
}

describe('the plugin folder', () => {
  test("guards a write, but leaves that to a project's own hooks while they find the command", () => {
    const [plugin, project] = [copyOfPlugin(), new TestProject()];
    expect(replyToLeak(plugin, project)).toContain('no-secrets');
    install(project);
    project.run(['setup', 'claude']);
    expect(replyToLeak(plugin, project)).toBe('');
    fs.unlinkSync(project.path('node_modules/handoff-lint'));
    expect(replyToLeak(plugin, project)).toContain('no-secrets');
  });

  test("has a whole command, also without this platform's parser", () => {
    const [plugin, project] = [copyOfPlugin(), exampleProject('save-progress')];
    fs.rmSync(path.join(plugin, 'node_modules'), { recursive: true });
    const options = { cwd: project.dir, env: { ...process.env, XDG_CACHE_HOME: plugin }, encoding: 'utf8' };
    const run = (...args) => spawnSync(path.join(plugin, 'bin/handoff-lint'), args, options);
    expect(run('check')).toMatchObject({ status: 0, stdout: expect.stringContaining('CONTINUE.md') });
    expect(run('setup', 'gemini').stdout).toContain('save-handoff');
  });
});
