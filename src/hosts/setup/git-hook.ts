import fs from 'node:fs';
import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { isInside } from '../../base/paths.ts';
import { isLink, realPath, statOf } from '../../project/files.ts';
import { isShellScript, lineForManager, runsCheck, SHEBANG, withCheck, withoutCheck } from './commit-script.ts';
import { findCheckingConfig, findHuskyFolder, findRewriter, isFrameworksHook } from './hook-managers.ts';
import { planPointer } from './launcher.ts';
import { commandOnPath } from './places.ts';
import {
  isInProject,
  isSameText,
  readEditable as peek,
  readBytes,
  readEditable,
  resolveLinks,
  type Step,
} from './plan.ts';
import { addByHand } from './preset.ts';
import { askGit, findCommand, fromRoot, type Site } from './site.ts';

// No dot in the name: Node would take it for an unknown extension.
const ORIGINAL = 'pre-commit-original';
const CHAIN = `original="$(dirname "$0")/${ORIGINAL}"\n[ ! -x "$original" ] || exec "$original" "$@"\n`;

const byHand = (site: Site) => `Add the command \`${lineForManager(site)}\` to the pre-commit step`;

export function planGitHook(site: Site): Step[] {
  const folder = findOwnHooksFolder(site);
  const { isPortable, isPassing } = findCommand(site);
  if (isPassing && !commandOnPath()) {
    throw new Refusal(
      'This handoff-lint runs from a cache that may be cleared. Install it, in the project or globally, and run setup again',
    );
  }
  // A hook is shared by all worktrees, and a graphical git client may lack the shell's PATH.
  const pointer = isPortable && path.dirname(site.gitFolder!) === site.root ? [] : planPointer(site);

  const husky = findHuskyFolder(site, folder);
  if (!husky || husky === folder) return [...planHook(folder, site), ...pointer];
  const script = extendScript(path.join(husky, 'pre-commit'), site);
  const isActive = folder === path.join(husky, '_');
  if (isActive && fs.existsSync(path.join(folder, 'pre-commit'))) return [script, ...pointer];
  script.note ??= 'Git runs this script once husky has been run in this checkout.';
  return [script, ...(isActive ? [] : planHook(folder, site)), ...pointer];
}

export function removeGitHook(site: Site): Step[] {
  // A run that was killed may have left the user's hook aside, with none in its place.
  const folder = findHooksFolder(site);
  const [hook = '', aside = ''] = folder ? ['pre-commit', ORIGINAL].map((name) => path.join(folder, name)) : [];
  if (statOf(aside) && !statOf(hook)) return [{ file: hook, movedFrom: aside, note: 'Your own hook is back.' }];
  return scriptsWithCheck(site).flatMap((file): Step[] => {
    const before = isLink(file) ? undefined : readEditable(file);
    const after = before && withoutCheck(before);
    if (after === undefined)
      return [{ file, note: 'Kept, since setup did not write its check as it stands.', isInUse: true }];

    const original = path.join(path.dirname(file), ORIGINAL);
    const isMoved = isSameText(after, SHEBANG + CHAIN) && (fs.existsSync(original) || isLink(original));
    if (isMoved) return [{ file, before, removes: true, movedFrom: original, note: 'Your own hook is back.' }];
    return [isSameText(after, SHEBANG) ? { file, before, removes: true } : { file, before, after }];
  });
}

/** Wherever setup may have put the check, whether or not git still looks there. */
export function scriptsWithCheck(site: Site): string[] {
  const folder = findHooksFolder(site);
  if (!folder) return [];
  const folders = [folder, findHuskyFolder(site, folder) ?? folder, path.join(site.gitFolder!, 'hooks')].map(realPath);
  return [...new Set(folders)]
    .filter((each) => isInProject(site, each))
    .flatMap((each) => ['', '.legacy', '.old'].map((ending) => path.join(each, `pre-commit${ending}`)))
    .filter((file) => runsCheck(peek(file) ?? ''));
}

export function findHooksFolder(site: Site): string | undefined {
  const given = site.gitFolder && askGit(site.root, 'rev-parse', '--git-path', 'hooks');
  return given && path.resolve(site.root, given);
}

export function isExecutable(file: string): boolean {
  return process.platform === 'win32' || (fs.statSync(file).mode & 0o111) !== 0;
}

function findOwnHooksFolder(site: Site): string {
  const given = findHooksFolder(site);
  if (!given) throw new UsageError(`${site.cwd} is not in a git repository of its own. Run \`git init\` first`);

  const folder = resolveLinks(given);
  const [scope, setting = ''] =
    askGit(site.root, 'config', '--show-scope', '--path', 'core.hooksPath')?.split('\t') ?? [];
  const isUserWide = (scope === 'global' || scope === 'system') && path.isAbsolute(setting);
  if (isInProject(site, folder) && !isUserWide) return folder;
  throw new Refusal(
    `Git takes its hooks from ${folder}, which other repositories may share. ${byHand(site)} there, ` +
      'or give this one its own folder with `git config core.hooksPath .githooks` and run setup again',
  );
}

function planHook(folder: string, site: Site): Step[] {
  const file = path.join(folder, 'pre-commit');
  const hook = readBytes(file)?.toString() ?? '';
  // Overcommit picks what to run by the hook's file name, so its hook can be neither edited nor renamed.
  if (hook.includes('OVERCOMMIT_DISABLE'))
    throw new Refusal(`Overcommit manages ${file}. ${byHand(site)} in .overcommit.yml`);

  const config = findCheckingConfig(site, hook);
  if (config)
    return [{ file: config, note: `It already runs handoff-lint. ${addByHand(site, peek(config)!) ?? ''}`.trim() }];
  // The framework rewrites its own hook, but keeps this one and runs it first.
  if (isFrameworksHook(hook)) return planScript(`${file}.legacy`, site);

  const steps = planScript(file, site);
  const rewriter = findRewriter(site, hook);
  if (rewriter && !(rewriter.config && runsCheck(peek(rewriter.config) ?? ''))) {
    const where = rewriter.config ? fromRoot(site, rewriter.config) : 'its configuration';
    steps.at(-1)!.note = `${rewriter.name} may rewrite this hook. ${byHand(site)} in ${where}.`;
  }
  return steps;
}

function planScript(file: string, site: Site): Step[] {
  const bytes = readBytes(file);
  const original = path.join(path.dirname(file), ORIGINAL);
  const chained = { file, after: withCheck(undefined, site, isShared(file, site)) + CHAIN, executable: true };
  // A setup that was killed may have moved the user's hook aside already.
  if (!bytes) return [statOf(original) ? chained : extendScript(file, site)];

  const text = bytes.toString();
  const isActive = isExecutable(file);
  if (isActive && !isLink(file) && isShellScript(bytes)) return [extendScript(file, site)];
  if (isActive && runsCheck(text)) return [{ file, note: addByHand(site, text) }];
  if (!isActive && isSameText(text, chained.after))
    return [{ file, before: text, after: `${text}\n`, executable: true }];
  if (!isActive && runsCheck(text)) throw new Refusal(`Git skips ${file}, as it is not executable. Run chmod +x on it`);

  if (statOf(original)) {
    throw new Refusal(`Cannot move ${file} aside: ${original} already exists. Remove or rename one of them`);
  }
  const note = `Your hook, moved here. ${isActive ? 'It runs after the check.' : 'It is not executable, so it stays off.'}`;
  return [{ file: original, movedFrom: file, note }, chained];
}

function extendScript(file: string, site: Site): Step {
  const before = readEditable(file);
  const after = withCheck(before, site, isShared(file, site));
  return { file, before, after, executable: before === undefined, note: addByHand(site, after) };
}

function isShared(file: string, site: Site): boolean {
  return !isInside(site.gitFolder!, file);
}
