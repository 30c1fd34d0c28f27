import fs from 'node:fs';
import path from 'node:path';
import * as answering from '../../src/hosts/agents/answer.ts';
import { replyTo } from '../../src/hosts/agents/hook.ts';
import { values } from '../secrets/values.js';
import { packageRoot } from '../support/project.js';

export const token = `ghp_${values(11).mixed(36)}`;
export const NOTE = 'Ask about the mobile client.';
export const DECISIONS = '## Decisions\n\n- Chunks are 8 MB.\n  - Reason: The proxy rejects larger requests.\n\n';
export const GIT_STATE = '## Git state\n\n- Uncommitted: None\n- Remote: Not pushed\n\n';

/** Whether the text repeats any eight characters in a row of the token's random part. */
export function leaks(text) {
  return [...token.slice(4, -7)].some((_, index) => text.includes(token.slice(4 + index, 12 + index)));
}

export function misplaceSection(text) {
  return text.replace(GIT_STATE, '').replace('## Progress', `${GIT_STATE}## Progress`);
}

export function hook(project, name, fields = {}, client = 'claude') {
  const input = JSON.stringify({ hook_event_name: name, cwd: project.dir, ...fields });
  const result = project.run(['hook', client], { input });
  return { ...result, context: result.stdout && JSON.parse(result.stdout).hookSpecificOutput.additionalContext };
}

/** Like `hook`, in this process. `args` follow the word `hook`. */
export async function send(project, name, fields = {}, args = ['claude']) {
  const input = JSON.stringify({ hook_event_name: name, cwd: project.dir, ...fields });
  return replyTo(
    args,
    () => input,
    () => answering,
  );
}

export function afterWrite(project, file = 'CONTINUE.md') {
  return hook(project, 'PostToolUse', { tool_name: 'Write', tool_input: { file_path: file } });
}

/** Links this package, and some of the packages that it is developed with, into the project. */
export function install(project, ...others) {
  // Ignored, so that the examples' claim that nothing is uncommitted stays true.
  project.write('.git/info/exclude', 'node_modules\neslint.config.mjs\n.remarkrc\n');
  const packages = [
    ['handoff-lint', packageRoot],
    ...others.map((it) => [it, path.join(packageRoot, 'node_modules', it)]),
  ];
  for (const [name, folder] of packages) {
    const link = project.path(`node_modules/${name}`);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(folder, link, 'junction');
  }
}

/** Runs the real ESLint, with the recommended config unless the project has its own. */
export function eslint(project, ...args) {
  if (!fs.existsSync(project.path('node_modules'))) install(project);
  if (!fs.existsSync(project.path('eslint.config.mjs'))) {
    project.write(
      'eslint.config.mjs',
      "import handoff from 'handoff-lint/eslint';\nexport default [...handoff.configs.recommended];\n",
    );
  }
  return project.node(path.join(packageRoot, 'node_modules/eslint/bin/eslint.js'), args);
}
