// The commands that are measured. `prints` is what shows that a run did its work.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { claude } from '../dist/src/hosts/agents/clients/claude.js';
import { launcherOf, launcherText } from '../dist/src/hosts/setup/launcher.js';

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
    check: (cwd, args, count) => ({
      name: 'handoff-lint',
      command: handoffLint(...[args].flat()),
      cwd,
      prints: new RegExp(` in ${count} files?\n$`),
    }),
    /** The same job in the built checkout that `BASELINE` names, if it names one. */
    inBaseline({ command: [program, script, ...args], ...job }) {
      const { BASELINE } = process.env;
      const command = [program, path.resolve(BASELINE ?? '', path.relative('.', script)), ...args];
      return BASELINE ? { ...job, name: 'baseline', command } : undefined;
    },
    /** A copy of the command that lacks the build's code cache is what any other version of Node meets. */
    withoutBuiltCache({ command: [program, script, ...args], ...job }) {
      const copy = path.join(scratch, 'dist/bin');
      fs.cpSync(path.dirname(script), copy, { recursive: true, filter: (file) => !file.endsWith('.cache') });
      fs.symlinkSync(path.resolve('node_modules'), path.join(scratch, 'dist/node_modules'), 'junction');
      const command = [program, path.join(copy, path.basename(script)), ...args];
      const env = { XDG_CACHE_HOME: path.join(scratch, 'cache') };
      return { ...job, name: "handoff-lint, with the user's code cache", command, env };
    },
    hook: (cwd, name, event, prints = /^$/) => ({
      name: `hook: ${name}`,
      command: handoffLint('hook', 'claude'),
      input: JSON.stringify({ session_id: 'bench', cwd, ...event }),
      cwd,
      prints,
    }),
    /** As `setup` writes a hook: through a file that finds the command. */
    launched({ name, command: [program, script, ...args], ...job }) {
      const launcher = path.join(scratch, 'launcher.cjs');
      fs.writeFileSync(launcher, launcherText(launcherOf(claude), script, { packageRoot: '.' }));
      return { ...job, name: `${name}, through the launcher`, command: [program, launcher, ...args] };
    },
    gitStatus: (cwd) => ({ name: '`git status`', command: ['git', 'status'], cwd, prints: /On branch/ }),
    markdownlint: (cwd, glob) => ({
      name: 'markdownlint-cli2',
      command: node('node_modules/markdownlint-cli2/markdownlint-cli2-bin.mjs', glob),
      cwd,
      prints: /Linting: [1-9]/,
    }),
    remark: (cwd, glob) => ({
      name: 'remark-cli with our preset',
      command: node('node_modules/remark-cli/cli.js', glob, '--use', preset, '--no-stdout'),
      cwd,
      prints: /no issues found/,
    }),
    mdschema: (cwd, glob) => mdschema && { name: 'mdschema', command: [...mdschema, glob], cwd, prints: /violation/i },
  };
}

function installMdschema(scratch) {
  const flags = ['--prefix', scratch, '--no-save', '--ignore-scripts', '--prefer-offline', '--no-audit'];
  spawnSync('npm', ['install', `${MDSCHEMA}@${MDSCHEMA_VERSION}`, ...flags], { timeout: 60_000 });
  const program = path.join(scratch, 'node_modules', MDSCHEMA, 'bin/mdschema');
  if (!fs.existsSync(program)) return void console.log(`${MDSCHEMA} did not install, so mdschema is left out`);
  fs.writeFileSync(path.join(scratch, 'mdschema.yml'), MDSCHEMA_RULES);
  return [program, 'check', '--schema', path.join(scratch, 'mdschema.yml')];
}
