import { spawnSync, type StdioOptions } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { foldersUpFrom, isInside, leadsOut, withSlashes } from '../../base/paths.ts';
import { realPath } from '../../project/files.ts';
import { describeDistrust, Git, isDistrust } from '../../project/git/git.ts';
import { nearestLayout } from '../../project/git/layout.ts';
import { builtCommand, installedCommand } from './places.ts';

/** The project that is being set up. Paths are absolute, with links resolved. */
export interface Site {
  cwd: string;
  root: string;
  /** The git folder that all worktrees share; absent outside a repository. */
  gitFolder?: string;
  packageRoot: string;
  /** Absent unless one was asked for: hooks then keep the one that they have. */
  preset?: SitePreset;
  /** The tarball or URL that CI is to install, if one was given. */
  from?: string;
}

/** A preset as a hook can name it: by name, by its file from the root, or by a path on this machine. */
export interface SitePreset {
  kind: 'built-in' | 'package' | 'inside' | 'outside';
  text: string;
}

export function findSite(givenCwd: string, givenPackageRoot: string): Site {
  const cwd = fs.realpathSync.native(givenCwd);
  const packageRoot = fs.realpathSync(givenPackageRoot);
  const top = askGit(cwd, 'rev-parse', '--show-toplevel');
  const gitFolder = askGit(cwd, 'rev-parse', '--git-common-dir');
  const layout = top ? undefined : nearestLayout(cwd);
  if (layout && isDistrust(new Git(layout).run(['rev-parse']).errors))
    throw new UsageError(describeDistrust(layout.root));
  if (!top || !gitFolder) return { cwd, root: cwd, packageRoot };

  const root = fs.realpathSync.native(top);
  // A repository of dotfiles is not the project: settings in the home folder would apply to every project.
  const isHome = fs.existsSync(os.homedir()) && root === fs.realpathSync.native(os.homedir());
  if (isHome && root !== cwd) return { cwd, root: cwd, packageRoot };
  return { cwd, root, gitFolder: fs.realpathSync.native(path.resolve(cwd, gitFolder)), packageRoot };
}

/** Git's answer, if it has one. The linter's own runner would not do: it overrides `core.hooksPath`. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  const stdio: StdioOptions = ['ignore', 'pipe', 'ignore'];
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=', ...args], { cwd, encoding: 'utf8', stdio });
  return status === 0 ? stdout.replace(/\n$/, '') : undefined;
}

/** The nearest folder from the current one up to the root that passes the test. */
export function findFolder({ cwd, root }: Site, test: (folder: string) => boolean): string | undefined {
  return foldersUpFrom(cwd).find((folder) => isInside(root, folder) && test(folder));
}

/** A path from the root, with the slashes that every shell takes. */
export function fromRoot({ root }: Site, file: string): string {
  return withSlashes(path.relative(root, file)) || '.';
}

/** The command in the project's node_modules, from the root. Links stay, since pnpm's targets hold the version. */
export function findInstalledCommand(site: Site): string | undefined {
  const folder = findFolder(site, (each) => fs.existsSync(path.join(each, installedCommand)));
  return folder && fromRoot(site, path.join(folder, installedCommand));
}

/** The file for hooks to run: from the root if the project holds it. `isPassing` means a cache such as npx's. */
export function findCommand(site: Site): { file: string; isPortable: boolean; isPassing?: boolean } {
  const installed = findInstalledCommand(site);
  if (installed) return { file: installed, isPortable: true };

  const running = path.join(site.packageRoot, builtCommand);
  if (/\.zip[\\/]/.test(running)) {
    throw new Refusal(
      "Hooks cannot run handoff-lint from Yarn's archive. Set `nodeLinker: node-modules` in .yarnrc.yml",
    );
  }
  const isPassing = /\/_npx\/|\/dlx[-/]|\/bunx-/.test(withSlashes(running));
  if (isInside(site.root, running) && !isPassing) return { file: fromRoot(site, running), isPortable: true };
  return { file: withSlashes(running), isPortable: false, isPassing };
}

/** The place that an earlier hook names, if it is one where a package manager installs. Anyone may have written that hook. */
export function installedPlace(named: string | undefined): string {
  const isInstall =
    named !== undefined && `/${named}`.endsWith(`/${installedCommand}`) && !leadsOut(path.normalize(named));
  return isInstall ? named : installedCommand;
}

/** Hooks must not be wired to a script that came with the repository, unless it is the one that the user has started. */
export function requireNotCommitted(site: Site, inProject: string): void {
  const file = realPath(path.resolve(site.root, inProject));
  if (!fs.existsSync(file) || file === realPath(path.join(site.packageRoot, builtCommand))) return;
  if (isInside(site.root, file) && askGit(site.root, '--literal-pathspecs', 'ls-files', '--', file))
    throw new Refusal(
      `The hooks would run ${inProject}, which is committed to the repository. If you trust it, run setup with that copy`,
    );
}

/** Escapes a path for use between a POSIX shell's double quotes. */
export function escapeInQuotes(file: string): string {
  return file.replace(/["$`\\]/g, '\\$&');
}

export function unescapeInQuotes(text: string): string {
  return text.replace(/\\(["$`\\])/g, '$1');
}
