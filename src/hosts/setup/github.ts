import fs from 'node:fs';
import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { type Fields, fieldsIn } from '../../base/fields.ts';
import { isInside } from '../../base/paths.ts';
import { dependenciesOf } from '../../project/file-kinds.ts';
import { realPath } from '../../project/files.ts';
import { redact } from '../../secrets/redact.ts';
import { installedCommand } from './places.ts';
import { addFile, dropFile, readEditable, type Step } from './plan.ts';
import { addByHand, presetArgument } from './preset.ts';
import { askGit, findFolder, findInstalledCommand, fromRoot, type Site } from './site.ts';
import { type Install, INSTALL_LINES, readWorkflow, workflowText } from './workflow-text.ts';

export const WORKFLOW_FILE = '.github/workflows/handoff-lint.yml';
const NO_SOURCE =
  'CI has nowhere to install handoff-lint from, since it is on no registry. Put its tarball (`npm pack` in its clone) ' +
  'into this repository, give --from git+URL#COMMIT, or add it to the devDependencies of a package.json';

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
  const file = path.join(site.root, WORKFLOW_FILE);
  const before = readEditable(file);
  const earlier = before === undefined ? undefined : readWorkflow(before);
  if (before !== undefined && !earlier) {
    const { note } = addFile(file, '');
    return [{ file, note: `${note ?? ''} ${addByHand(site, before) ?? ''}`.trim() }];
  }

  const install = chooseInstall(site, earlier?.install);
  if ('source' in install && site.preset?.kind === 'package')
    throw new Refusal(`CI would install handoff-lint alone, and so lack the package ${site.preset.text}`);
  const preset = presetArgument(site) ?? earlier?.preset ?? '';
  // GitHub expands ${{ even inside quotes.
  const unfit = [...Object.values(install), preset].find((it) => /\p{Cc}|\$\{\{/u.test(it));
  if (unfit) throw new Refusal(`A workflow cannot hold a control character or \${{, as in ${unfit}. Rename it`);
  const step = addFile(file, workflowText(install, preset), () => true);
  return [{ ...step, note: problemOf(install, site) ?? doubtAbout(install, site) }];
}

export function removeWorkflow({ root }: Site): Step[] {
  return dropFile(path.join(root, WORKFLOW_FILE), (text) => readWorkflow(text) !== undefined);
}

/** Why the job would not come by the command. */
export function problemOf(install: Install, site: Site): string | undefined {
  if ('source' in install) {
    if (!install.source.startsWith('./')) return undefined;
    if (!fs.existsSync(path.join(site.root, install.source))) return `${install.source} is gone.`;
    const isIgnored = askGit(site.root, 'check-ignore', install.source) !== undefined;
    return isIgnored
      ? `Git ignores ${install.source}, so CI will lack it. Add it with \`git add --force\`.`
      : undefined;
  }
  const owner = findOwner(site, install);
  if (!owner) return `${NO_SOURCE}.`;
  const local = /^(?:file:|link:|git\+file:|(?=[./]))(.+)/.exec(String(dependencyIn(owner)))?.[1];
  if (!local || isInside(site.root, path.resolve(owner, local))) return undefined;
  return 'handoff-lint is installed from outside the repository, where CI cannot reach. Use a git URL or a committed tarball.';
}

function doubtAbout(install: Install, site: Site): string | undefined {
  if ('source' in install) return install.source.startsWith('./') ? `Commit ${install.source} with it.` : undefined;
  if (/[:/]/.test(String(dependencyIn(findOwner(site, install)!)))) return undefined;
  return 'package.json asks a registry for handoff-lint, and a public package of that name is not this one. Use a git URL or a committed tarball.';
}

function chooseInstall(site: Site, earlier: Install | undefined): Install {
  if (site.from !== undefined) return { source: sourceOf(site.from, site) };
  if (earlier && 'source' in earlier && !problemOf(earlier, site)) return earlier;
  const owner = findOwner(site);
  if (owner) return withDependencies(site, owner);
  if (earlier && !problemOf(earlier, site)) return earlier;

  const pattern = ':(glob)**/handoff-lint-[0-9]*.tgz';
  const listed = askGit(site.root, 'ls-files', '-z', '--cached', '--others', '--', pattern) ?? '';
  const tarballs = listed.split('\0').filter((name) => name && fs.existsSync(path.join(site.root, name)));
  if (tarballs.length === 1) return { source: sourceOf(path.join(site.root, tarballs[0]!), site) };
  throw new Refusal(tarballs.length > 1 ? `Choose with --from among ${tarballs.join(', ')}` : NO_SOURCE);
}

/** What npm is to install: a URL or a path, and never a name, which it would take to a registry. */
function sourceOf(given: string, site: Site): string {
  // GitHub expands ${{ even inside quotes.
  if (/\p{Cc}|\$\{\{/u.test(given)) throw new UsageError('A workflow cannot hold a control character or ${{ in --from');
  if (/^(?:git\+https|git\+ssh|https):\/\/\S+$/.test(given)) {
    if (redact(given) === given && !/^(?:git\+)?https:\/\/[^/]*@/.test(given)) return given;
    throw new Refusal('The URL holds a credential, which would be committed with the workflow');
  }
  const file = realPath(path.resolve(site.cwd, given));
  if (!/\.(?:tgz|tar\.gz)$/.test(file) || !fs.existsSync(file))
    throw new UsageError('--from takes a tarball, or a URL that starts with git+https, git+ssh or https');
  if (!isInside(site.root, file)) throw new Refusal(`CI cannot reach ${file}. Copy it into the repository`);
  return `./${fromRoot(site, file)}`;
}

function withDependencies(site: Site, owner: string): Install {
  const folder = findFolder(site, (each) => lockedBy(each) !== undefined) ?? owner;
  const line = installLine(folder);
  // npm and Yarn hoist a workspace's dependencies to the lockfile's folder; pnpm does not.
  const holder = line === INSTALL_LINES.pnpm ? owner : folder;
  const command = findInstalledCommand(site) ?? fromRoot(site, path.join(holder, installedCommand));
  return { line, folder: fromRoot(site, folder), command };
}

/** The folder whose package.json depends on handoff-lint: from the current one up, or else where a job installs it. */
function findOwner(site: Site, install?: { command: string }): string | undefined {
  const from = (cwd: string) => findFolder({ ...site, cwd }, (folder) => dependencyIn(folder) !== undefined);
  return from(site.cwd) ?? (install && from(path.resolve(site.root, install.command.split('node_modules/')[0]!)));
}

function readManifest(folder: string): Fields {
  const file = path.join(folder, 'package.json');
  const manifest = fieldsIn(readEditable(file) ?? '{}');
  if (!manifest) throw new Refusal(`Cannot tell how the project is installed: ${file} is not valid JSON`);
  return manifest;
}

function dependencyIn(folder: string): unknown {
  return dependenciesOf(readManifest(folder))['handoff-lint'];
}

function lockedBy(folder: string): string | undefined {
  const has = (name: string) => fs.existsSync(path.join(folder, name));
  return Object.entries(lockfiles).find(([, names]) => names.some(has))?.[0];
}

function installLine(folder: string): string {
  const [declared, version] = String(readManifest(folder).packageManager).split('@');
  const manager = version ? declared : lockedBy(folder);
  if (manager === 'pnpm' || manager === 'yarn') return INSTALL_LINES[manager];
  return INSTALL_LINES[lockedBy(folder) === 'npm' ? 'lockedNpm' : 'npm'];
}
