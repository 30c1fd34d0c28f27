// The commands that are measured. `prints` is what shows that a run did its work.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const node = (script, ...args) => [process.execPath, path.resolve(script), ...args];
const handoffLint = (...args) => node('dist/bin/handoff-lint.cjs', ...args);

const MDSCHEMA = `@jackchuka/mdschema-${process.platform}-${process.arch}`;
const MDSCHEMA_VERSION = '0.15.4';
const MDSCHEMA_RULES = `structure:
  - heading:
      pattern: "# .*"
    allow_additional: true
    children:
      - heading: "## Next actions"
`;

/** `scratch` takes what has to be installed or written for the peers. */
export function toolsIn(scratch) {
  const mdschema = installMdschema(scratch);
  const preset = path.resolve('dist/presets/save-progress.js');
  return {
    node: { name: '`node -e 0`', command: [process.execPath, '-e', '0'], prints: /^$/ },
    check: (cwd, target, count) => ({
      name: 'handoff-lint',
      command: handoffLint(target),
      cwd,
      prints: new RegExp(` in ${count} files?\\n$`),
    }),
    hook: (cwd, file) => ({
      name: 'handoff-lint, a hook event for another file',
      command: handoffLint('hook', 'claude'),
      input: JSON.stringify({
        hook_event_name: 'PostToolUse',
        cwd,
        tool_name: 'Write',
        tool_input: { file_path: file },
      }),
      cwd,
      prints: /^$/,
    }),
    markdownlint: (cwd, glob) => ({
      name: 'markdownlint-cli2',
      command: node('node_modules/markdownlint-cli2/markdownlint-cli2-bin.mjs', glob),
      cwd,
      prints: /Linting: [1-9]/,
    }),
    remark(cwd, glob) {
      // A preset passes over files of other formats, so under remark the copies are given a schema.
      const files = glob.includes('*') ? { [glob]: 'freeform' } : undefined;
      if (files) fs.writeFileSync(path.join(cwd, '.handoff-lint.json'), JSON.stringify({ files }));
      return {
        name: 'remark-cli with our preset',
        command: node('node_modules/remark-cli/cli.js', glob, '--use', preset, '--no-stdout'),
        cwd,
        prints: /no issues found/,
      };
    },
    mdschema: (cwd, glob) => mdschema && { name: 'mdschema', command: [...mdschema, glob], cwd, prints: /violation/i },
  };
}

function installMdschema(scratch) {
  const flags = ['--prefix', scratch, '--no-save', '--ignore-scripts', '--prefer-offline'];
  spawnSync('npm', ['install', `${MDSCHEMA}@${MDSCHEMA_VERSION}`, ...flags]);
  const program = path.join(scratch, 'node_modules', MDSCHEMA, 'bin/mdschema');
  if (!fs.existsSync(program)) return void console.log(`${MDSCHEMA} did not install, so mdschema is left out`);
  fs.writeFileSync(path.join(scratch, 'mdschema.yml'), MDSCHEMA_RULES);
  return [program, 'check', '--schema', path.join(scratch, 'mdschema.yml')];
}
