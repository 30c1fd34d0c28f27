import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../base/errors.ts';
import { addFile, isSameText, readText, type Step } from './plan.ts';
import { addByHand, presetArgument, presetArgumentIn } from './preset.ts';
import { findFolder, findInstalledCommand, fromRoot, installedCommand, isInside, type Site } from './site.ts';

interface Manifest {
  packageManager?: unknown;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  optionalDependencies?: Record<string, unknown>;
}

const lockfiles = {
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
};

export function planWorkflow(site: Site): Step[] {
  if (site.preset?.kind === 'outside')
    throw new Refusal(
      `CI cannot reach the preset ${site.preset.text}. Move it into the repository, or install it as a package`,
    );
  const owner = findFolder(site, (folder) => dependencyIn(folder) !== undefined);
  const installFolder = findFolder(site, (folder) => lockedBy(folder) !== undefined) ?? owner ?? site.root;
  const install = installCommand(installFolder);
  // npm and Yarn hoist a workspace's dependencies to the lockfile's folder; pnpm does not.
  const holder = install.includes('pnpm') ? (owner ?? installFolder) : installFolder;
  const command = findInstalledCommand(site) ?? fromRoot(site, path.join(holder, installedCommand));

  const file = path.join(site.root, '.github/workflows/handoff-lint.yml');
  const textWith = (preset: string) => workflow(install, fromRoot(site, installFolder), command, preset);
  const before = readText(file) ?? '';
  const oldPreset = presetArgumentIn(before);
  const after = textWith(presetArgument(site) ?? oldPreset);
  const isRenewed = isSameText(before, textWith(oldPreset)) && !isSameText(before, after);
  const step = isRenewed ? { file, before, after } : addFile(file, after);
  const note = step.note && `${step.note} ${addByHand(site, before) ?? ''}`.trim();
  return [{ ...step, note: note ?? dependencyNote(site, owner) }];
}

function dependencyNote(site: Site, owner: string | undefined): string | undefined {
  if (!owner)
    return 'The workflow fails until handoff-lint is in devDependencies: it runs the copy that the project installs.';
  const local = /^(?:file:|link:|git\+file:|(?=[./]))(.+)/.exec(String(dependencyIn(owner)))?.[1];
  if (!local || isInside(site.root, path.resolve(owner, local))) return undefined;
  return 'handoff-lint is installed from outside the repository, where CI cannot reach. Use a git URL or a committed tarball.';
}

function readManifest(folder: string): Manifest {
  const file = path.join(folder, 'package.json');
  const text = readText(file) ?? '{}';
  try {
    return { ...(JSON.parse(text.trimStart()) as Manifest) };
  } catch {
    throw new Refusal(`Cannot tell how the project is installed: ${file} is not valid JSON`);
  }
}

function dependencyIn(folder: string): unknown {
  const { dependencies, devDependencies, optionalDependencies } = readManifest(folder);
  return { ...dependencies, ...devDependencies, ...optionalDependencies }['handoff-lint'];
}

function lockedBy(folder: string): string | undefined {
  const has = (name: string) => fs.existsSync(path.join(folder, name));
  return Object.entries(lockfiles).find(([, names]) => names.some(has))?.[0];
}

function installCommand(folder: string): string {
  const [declared, version] = String(readManifest(folder).packageManager).split('@');
  const manager = version ? declared : lockedBy(folder);
  if (manager === 'pnpm') return 'corepack enable && pnpm install';
  // Plug'n'Play would leave no file for node to run. Yarn 1 ignores the variable.
  if (manager === 'yarn') return 'corepack enable && YARN_NODE_LINKER=node-modules yarn install';
  return lockedBy(folder) === 'npm' ? 'npm ci' : 'npm install';
}

/** A `run:` value that starts the command, whatever characters its path has. */
function run(command: string, args: string): string {
  const program = /^[\w./-]+$/.test(command) ? command : `'./${command.replaceAll("'", "'\\''")}'`;
  const line = `node ${program} ${args}`;
  return /^[\w@./"$ -]+$/.test(line) ? line : `|\n${line}`.replaceAll('\n', '\n          ');
}

function workflow(install: string, installFolder: string, command: string, preset: string): string {
  const where = installFolder === '.' ? '' : `\n        working-directory: ${JSON.stringify(installFolder)}`;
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
        run: ${install}${where}
      - name: Check handoff notes
        if: github.event_name == 'pull_request'
        env:
          BASE: \${{ github.event.pull_request.base.sha }}
        run: ${run(command, `check --format github --base "$BASE"${preset}`)}
      - name: Check memory health
        if: github.event_name != 'pull_request'
        run: ${run(command, `memory health --strict${preset}`)}
`;
}
