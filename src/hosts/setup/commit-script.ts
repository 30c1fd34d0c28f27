// The lines that setup puts into a shell script which git runs before a commit.
import { isUtf8 } from 'node:buffer';
import { spanOfMatch } from '../../base/text.ts';
import { linesOf } from '../../markdown/compare-notes.ts';
import { commandOnPath, installedCommand, POINTER } from './places.ts';
import { presetArgument, withPreset } from './preset.ts';
import {
  escapeInQuotes,
  findCommand,
  installedPlace,
  requireNotCommitted,
  type Site,
  unescapeInQuotes,
} from './site.ts';

export const SHEBANG = '#!/bin/sh\n';
const TITLE = '# Check the staged handoff notes.\n';
const UNCHECKED = 'handoff-lint is not installed, so the handoff notes in this commit are not checked.';
const STOPPED = 'handoff-lint is not installed. Install it, or commit with --no-verify.';
const NOT_RUN = 'is not run, since git tracks files beside it and a branch may have brought it.';
const IS_COMMITTED =
  '(unset GIT_DIR GIT_INDEX_FILE; git -C "${file%%/node_modules/*}" ls-files ":(icase)node_modules" 2>/dev/null | grep -q .)';
const FIRST_CHOICE = /^(?: {2})?for (?:file|handoff_lint) in "\.\/((?:[^"\\\n]|\\.)*)"/m;
/** Our lines are those with the name `handoff_lint`, and the body of a function of that name, down to the call. */
const BLOCK =
  /^(?:# Check the staged handoff notes\.\r?\n)?(?<finder>(?:.*handoff_lint.*\r?\n(?<body>(?: .*\r?\n)+\)\r?\n)?)+?)(?:\w+ "\$)?handoff_lint"?(?<call> .*--staged.*)(?:\r?\n|$)/m;

/** Our lines in a script. */
export interface OurLines {
  start: number;
  end: number;
  /** The command's place in the project, from the root. */
  inProject: string;
  /** The arguments and what follows them, which the user may have changed. */
  call: string;
  /** Whether the lines above the call are as setup writes them. */
  isCurrent: boolean;
  /** Whether they define the function in another way, which may be the user's. */
  isEdited: boolean;
}

export function findBlock(script: string): OurLines | undefined {
  const match = BLOCK.exec(script);
  if (!match) return undefined;
  const { finder, body, call } = match.groups!;
  const inProject = unescapeInQuotes(FIRST_CHOICE.exec(match[0])?.[1] ?? installedCommand);
  const staysInside = !/^\/|(?:^|\/)\.\.\//.test(inProject);
  const isCurrent =
    staysInside && [true, false].some((it) => finder?.replaceAll('\r', '') === finderText(inProject, it));
  const span = spanOfMatch(match);
  // An earlier release wrote fewer lines, and no others.
  const ours = new Set([true, false].flatMap((it) => linesOf(finderText(inProject, it))));
  const isEdited = body !== undefined && linesOf(finder!).some((line) => !ours.has(line));
  return { ...span, inProject, call: call!, isCurrent, isEdited };
}

/**
 * A shell function that runs the command from wherever it is. Git starts a hook at the top of a worktree, which may have
 * no install of its own. A script that is shared reaches people who never installed the command, so it lets them commit.
 */
export function finderText(inProject: string, isShared: boolean): string {
  const file = escapeInQuotes(inProject);
  return `handoff_lint() (
  common=$(git rev-parse --git-common-dir)
  for file in "./${file}" "$common/../${file}" \\
    "$(command -v handoff-lint)" "$(cat "$common/${POINTER}" 2>/dev/null)"; do
    [ -f "$file" ] || continue
    case $file in */node_modules/*) ${IS_COMMITTED} && echo "$file ${NOT_RUN}" >&2 && continue ;; esac
    case $file in *.cjs) exec node "$file" "$@" ;; *) exec "$file" "$@" ;; esac
  done
  echo "${isShared ? UNCHECKED : STOPPED}" >&2${isShared ? '' : '\n  exit 1'}
)
`;
}

/** Puts the check at the top of a script, where no `exit`, `exec` or `cd` of the user's can come before it. */
export function withCheck(script: string | undefined, site: Site, isShared: boolean): string {
  const block = script === undefined ? undefined : findBlock(script);
  const { file, isPortable } = findCommand(site);
  const inProject = isPortable ? file : installedPlace(block?.inProject);
  requireNotCommitted(site, inProject);
  const preset = presetArgument(site);
  const given = block?.call ?? ' check --staged || exit $?';
  const call = preset ? withPreset(given, ' --staged', preset) : given;
  const lines = `${TITLE}${finderText(inProject, isShared)}handoff_lint${call}\n`;
  if (script === undefined) return SHEBANG + lines;
  if (block) {
    const isKept = block.isCurrent && block.inProject === inProject && block.call === call;
    return isKept || block.isEdited ? script : script.slice(0, block.start) + lines + script.slice(block.end);
  }
  if (runsCheck(script)) return script;

  // Husky before version 9 starts the script again from its own line, so what stands above that would run twice.
  const header = /^\uFEFF?(?:#!.*(?:\r?\n|$))?(?:\s*\. .*\/husky\.sh.*(?:\r?\n|$))?/.exec(script)?.[0] ?? '';
  return `${header}${/[^\n\uFEFF]$/.test(header) ? '\n' : ''}${lines}\n${script.slice(header.length)}`;
}

/** Undefined where the block is gone, or holds the user's own commands. */
export function withoutCheck(script: string): string | undefined {
  const block = findBlock(script);
  if (!block || block.isEdited) return undefined;
  const call = withPreset(block.call, ' --staged', '');
  if (!/^(?: [\w=-]+)+ \|\| exit \$\?$/.test(call)) return undefined;
  return script.slice(0, block.start) + script.slice(block.end).replace(/^\r?\n/, '');
}

/** One line for a hook manager's configuration, which is shared, and where node_modules/.bin is not on the PATH. */
export function lineForManager(site: Site): string {
  const { file, isPortable } = findCommand(site);
  const args = `check --staged${presetArgument(site) ?? ''}`;
  if (isPortable) return `node "./${escapeInQuotes(file)}" ${args}`;
  const noted = commandOnPath() ? '' : ` || cat "$(git rev-parse --git-common-dir)/${POINTER}" 2>/dev/null`;
  return `if found=$(command -v handoff-lint${noted}); then "$found" ${args}; else echo "${UNCHECKED}"; fi`;
}

export function isShellScript(bytes: Buffer): boolean {
  const [firstLine = ''] = bytes.toString().split('\n', 1);
  const namesShell = !firstLine.startsWith('#!') || /[/ ](?:ba|da|a|k|z)?sh(?:\s|$)/.test(firstLine);
  return namesShell && isUtf8(bytes) && !bytes.includes(0);
}

export function runsCheck(script: string): boolean {
  return script.split('\n').some((line) => /^[^#]*handoff[-_]lint/.test(line) && line.includes('--staged'));
}
