// The workflow that `setup github` writes, and how to know it again.
import { shellQuoted } from '../../base/text.ts';
import { installedCommand } from './places.ts';
import { isSameText } from './plan.ts';
import { presetArgumentIn } from './preset.ts';

/** How the job comes by the command: with the project's dependencies, or apart from them. Paths are from the root. */
export type Install = { line: string; folder: string; command: string } | { source: string };

export const INSTALL_LINES = {
  npm: 'npm install',
  lockedNpm: 'npm ci',
  pnpm: 'corepack enable && pnpm install',
  // Plug'n'Play would leave no file for node to run. Yarn 1 ignores the variable.
  yarn: 'corepack enable && YARN_NODE_LINKER=node-modules yarn install',
};
const APART = '$RUNNER_TEMP/handoff-lint';
const STRING = String.raw`("(?:[^"\\\p{Cc}]|\\["\\])*")`;

/** npm 12 installs from a URL only with these. */
const ALLOWED = ' --allow-git=root --allow-remote=root';
/** What the job's commands are run with may differ between releases. */
const withoutFlags = (text: string): string => text.replace(' --only-new', '').replace(ALLOWED, '');

/** What `workflowText` was given for this text. Undefined if the user has written or edited it. */
export function readWorkflow(text: string): { install: Install; preset: string } | undefined {
  const valueOf = (key: string): string | undefined => {
    const literal = new RegExp(`^ +${key}: ${STRING}`, 'mu').exec(text)?.[1];
    return literal && (JSON.parse(literal) as string);
  };
  const source = valueOf('SOURCE');
  const line = Object.values(INSTALL_LINES).find((it) => text.includes(`run: ${it}`)) ?? '';
  const program = / node (.*?) check --format/.exec(text)?.[1] ?? '';
  const command = program.replace(/^'\.\/(.*)'$/, '$1').replaceAll("'\\''", "'");
  const install = source ? { source } : { line, folder: valueOf('working-directory') ?? '.', command };
  const preset = presetArgumentIn(text);
  return isSameText(withoutFlags(text), withoutFlags(workflowText(install, preset))) ? { install, preset } : undefined;
}

function installStep(install: Install): string {
  if ('source' in install) {
    const line = `npm install --prefix "${APART}" --no-audit --no-fund${ALLOWED} "$SOURCE"`;
    return `env:\n          SOURCE: ${JSON.stringify(install.source)}\n        run: ${line}`;
  }
  const where = install.folder === '.' ? '' : `\n        working-directory: ${JSON.stringify(install.folder)}`;
  return `run: ${install.line}${where}`;
}

/** A `run:` value that starts the command, whatever characters its path has. */
function run(install: Install, args: string): string {
  const quoted = (file: string) => (/^[\w./-]+$/.test(file) ? file : shellQuoted(`./${file}`));
  const line = `node ${'source' in install ? `"${APART}/${installedCommand}"` : quoted(install.command)} ${args}`;
  return /^[\w@./"$ -]+$/.test(line) ? line : `|\n${line}`.replaceAll('\n', '\n          ');
}

export function workflowText(install: Install, preset: string): string {
  return `name: handoff-lint

on:
  pull_request:
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  handoff-lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          # The checks compare notes with the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install
        ${installStep(install)}
      - name: Check handoff notes
        if: github.event_name == 'pull_request'
        env:
          BASE: \${{ github.event.pull_request.base.sha }}
        run: ${run(install, `check --format github --base "$BASE" --only-new${preset}`)}
      - name: Check memory health
        if: github.event_name != 'pull_request'
        run: ${run(install, `memory health --strict${preset}`)}
`;
}
