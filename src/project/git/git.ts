import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { once } from '../../base/memo.ts';
import { asArgument } from '../../base/text.ts';
import { uniqueName } from '../files.ts';
import { type GitLayout, inheritedIndex } from './layout.ts';

const MAX_OUTPUT_BYTES = 128 * 2 ** 20;
const TIMEOUT_MS = 30_000;
/** For a search that only warnings rest on. */
export const SEARCH_MS = 5000;

/** Variables that a hook or a shell sets for one repository, and that would misdirect git in another. */
const MISDIRECTING =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|(INDEX|GRAFT|SHALLOW)_FILE|PREFIX|NAMESPACE|CONFIG|\w*OBJECT_DIRECTOR\w+|\w+_PATHSPECS)$/;

/** What git says of a repository that it cannot read, as against a name that it does not know. */
const BROKEN =
  /^(?:fatal|error): (.*(?:bad config|not a git repository|repository extension|corrupt|index file|object file|bad object HEAD|unable to unpack).*)/m;

/** Settings that would run a program or change an answer. */
const FIXED_SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'color.ui=false',
  'diff.relative=false',
  'diff.orderFile=/dev/null',
  'log.showSignature=false',
  'log.showRoot=true',
  'log.follow=false',
  'log.mailmap=false',
  'i18n.logOutputEncoding=UTF-8',
].flatMap((setting) => ['-c', setting]);

/** Makes `log` and `diff` list every changed path, without looking into any file. */
export const PLAIN_DIFF = ['-z', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty'];

interface RunOptions {
  input?: string;
  /** Git is stopped once it has printed more. */
  maxBytes?: number;
  timeoutMs?: number;
  env?: Record<string, string>;
}

interface Result {
  /** Undefined when git did not start, or was stopped. */
  status?: number;
  output: Buffer;
  errors: string;
}

export interface Setting {
  scope: string;
  key: string;
  value: string;
}

/** Something that could not be looked at. */
export interface Gap {
  message: string;
  /** Whether an error may have gone unseen. */
  hidesErrors?: boolean;
}

/** Runs git in one repository: read-only, offline, and without the programs that its config names. */
export class Git {
  /** Whether git has shown that it runs, and trusts this repository. */
  hasAnswered = false;
  readonly gaps: Gap[] = [];

  constructor(readonly layout: GitLayout) {}

  run(args: string[], { input, maxBytes = MAX_OUTPUT_BYTES, timeoutMs = TIMEOUT_MS, env }: RunOptions = {}): Result {
    // Git finds the repository by itself, since naming it with --git-dir would skip the ownership check.
    const command = ['-C', this.layout.root, '--no-pager', ...FIXED_SETTINGS, ...args];
    const stdin = input === undefined ? 'ignore' : (openInput(input) ?? 'pipe');
    const shell = stdin === 'pipe' ? shellArguments(input!, command) : undefined;
    try {
      const { status, error, stdout, stderr } = spawnSync(shell ? 'sh' : 'git', shell ?? command, {
        stdio: [shell ? 'ignore' : stdin, 'pipe', 'pipe'],
        input: stdin === 'pipe' && !shell ? input : undefined,
        env: { ...this.#environment(), ...env },
        maxBuffer: maxBytes,
        timeout: timeoutMs,
        windowsHide: true,
      });
      // It lists settings even where it does not.
      this.hasAnswered ||= status === 0 && args[0] !== 'config';
      const errors = String(stderr ?? '');
      const gap = this.#gapOf(error, errors, timeoutMs);
      if (gap) this.gaps.push(gap);
      return { status: error ? undefined : (status ?? undefined), output: stdout ?? Buffer.alloc(0), errors };
    } catch {
      // Node throws on an argument that no process can take, such as one with a NUL.
      return { output: Buffer.alloc(0), errors: '' };
    } finally {
      if (typeof stdin === 'number') fs.closeSync(stdin);
    }
  }

  /** The output, if git succeeded. */
  text(args: string[], options?: RunOptions): string | undefined {
    const { status, output } = this.run(args, options);
    return status === 0 ? output.toString() : undefined;
  }

  lines(args: string[], options?: RunOptions): string[] | undefined {
    return this.text(args, options)?.split('\n').slice(0, -1);
  }

  /** The NUL-terminated records of a command run with `-z`. */
  records(args: string[], options?: RunOptions): string[] | undefined {
    return this.text(args, options)?.split('\0').slice(0, -1);
  }

  filesBetween(from: string, to: string): string[] {
    return this.records(['diff', '--name-only', ...PLAIN_DIFF, from, to, '--']) ?? [];
  }

  /** Every setting in force, weakest first. Section and variable names are in lower case. */
  readonly settings = once((): Setting[] | undefined => {
    const text = this.text(['config', '--list', '--show-scope', '-z']);
    if (text === undefined) return undefined;
    const entries = text.matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/gy);
    const settings = Array.from(entries, ([, scope = '', key = '', value = 'true']) => ({ scope, key, value }));
    // In a repository that it distrusts, git lists the user's settings alone instead of failing.
    return settings.some(({ scope }) => scope === 'local') ? settings : undefined;
  });

  setting(key: string): string | undefined {
    return this.settings()?.findLast((setting) => setting.key === key)?.value;
  }

  #gapOf(error: NodeJS.ErrnoException | undefined, errors: string, timeoutMs: number): Gap | undefined {
    const { root } = this.layout;
    if (error?.code === 'ENOENT')
      return { message: 'git is not installed, so nothing was compared with the repository' };
    if (error?.code === 'ETIMEDOUT') {
      const message = `git was stopped after ${timeoutMs / 1000} s, so the search of the repository is incomplete`;
      return { message, hidesErrors: timeoutMs === TIMEOUT_MS };
    }
    const cause = BROKEN.exec(errors)?.[1];
    const fault = isDistrust(errors) ? describeDistrust(root) : cause && `git cannot read ${root}: ${cause}`;
    return fault ? { message: `${fault} (--no-git goes without git)`, hidesErrors: true } : undefined;
  }

  readonly #environment = once((): NodeJS.ProcessEnv => ({
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !MISDIRECTING.test(name))),
    GIT_INDEX_FILE: inheritedIndex(this.layout),
    GIT_CEILING_DIRECTORIES: path.dirname(this.layout.root),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_TERMINAL_PROMPT: '0',
    GIT_FLUSH: '0',
    LC_ALL: 'C',
  }));
}

/** Linux takes 128 KiB in one argument. */
const LONGEST_ARGUMENT = 100_000;

/**
 * The descriptor of a nameless file that holds the text, to be a process's standard input: in Codex's sandbox a pipe
 * to a child never closes. Undefined where no temporary file can be written.
 */
function openInput(text: string): number | undefined {
  const file = path.join(os.tmpdir(), `handoff-lint-${uniqueName()}`);
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'wx+', 0o600);
    fs.unlinkSync(file);
    // Written at a position, which leaves the descriptor's own at the start.
    if (fs.writeSync(descriptor, text, 0) === Buffer.byteLength(text)) return descriptor;
  } catch {
    // A read-only or full disk.
  }
  if (descriptor !== undefined) fs.closeSync(descriptor);
  return undefined;
}

/** Where no file can be written, as in Codex's read-only sandbox: what makes `sh` hand the text to git, if it can. */
function shellArguments(text: string, gitArguments: string[]): string[] | undefined {
  const fits = process.platform !== 'win32' && !text.includes('\0') && Buffer.byteLength(text) <= LONGEST_ARGUMENT;
  return fits ? ['-c', 'printf %s "$0" | git "$@"', text, ...gitArguments] : undefined;
}

export function isDistrust(errors: string): boolean {
  return /dubious ownership|unsafe repository/.test(errors);
}

export function describeDistrust(root: string): string {
  return `git distrusts the repository, since another user owns it. If you trust it, run: git config --global --add safe.directory ${asArgument(root)}`;
}
