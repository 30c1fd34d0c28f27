// Which changed files bear on a note. Each commit's are sorted once a run, since a thousand notes may ask about them.
import path from 'node:path';
import tools from '../../../schemas/data/tools.json' with { type: 'json' };
import { oncePerKey, oncePerObject } from '../../base/memo.ts';
import { counted, escapeRegExp, listed, shorten } from '../../base/text.ts';
import { type Config, CONFIG_NAME } from '../config.ts';
import type { Formats } from '../formats.ts';
import type { Commit } from '../git/repository.ts';
import type { Subject } from '../subject.ts';
import { placeOf } from '../tree.ts';

export interface ChangedFile {
  /** From the repository's root. */
  path: string;
  /** `bookkeeping` is handoff files and the linter's own settings; `other` is pictures, logs, and editor or CI settings. */
  kind: 'code' | 'prose' | 'other' | 'bookkeeping';
}

export interface Work {
  /** Newest first, and never none. */
  commits: Commit[];
  /** What they changed that bears on the document, from the repository's root. */
  files: string[];
}

interface Sorter {
  ofFile: (file: string) => ChangedFile;
  ofCommit: (commit: Commit) => ChangedFile[];
}

const MOST_NAMED = 3;
const LONGEST_NAMED = 120;
const PROSE = /\.(?:md|markdown)$/i;
const OWN_SETTINGS = new RegExp(`(?<![^/])(?:${escapeRegExp(CONFIG_NAME)}|\\.remark(?:rc(?:\\.\\w+)?|ignore))$`);
const NOT_CODE =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|docx?|pptx?|xlsx?|mp[34]|log)$|(?<!CMakeLists|requirements[\w-]{0,20})\.txt$/i;
const NOT_CODE_NAME = new RegExp(`(?:^|/)(?:${tools.notCode.map(escapeRegExp).join('|')})(?:/|$)`);

/** The commits that changed a file which passes the test. The note itself and bookkeeping never do. */
export function workIn(all: Commit[], subject: Subject, bearsOn: (file: ChangedFile) => boolean): Work | undefined {
  const { ofCommit } = sorterFor(subject);
  const counts = countsFor(subject, bearsOn);
  const files: string[] = [];
  const commits = all.filter((commit) => {
    const before = files.length;
    for (const file of ofCommit(commit)) if (counts(file)) files.push(file.path);
    return files.length > before;
  });
  return commits.length > 0 ? { commits, files: commits.length > 1 ? [...new Set(files)] : files } : undefined;
}

/** As `workIn`, for files that are not committed. */
export function filesAmong(paths: string[], subject: Subject, bearsOn: (file: ChangedFile) => boolean): string[] {
  const { ofFile } = sorterFor(subject);
  const counts = countsFor(subject, bearsOn);
  return paths.filter((file) => counts(ofFile(file)));
}

/** What the paths in the note's own package start with. */
export function homeOf(subject: Subject): string {
  const { tree, home } = placeOf(subject);
  return home === tree.root ? '' : `${tree.relative(home)}/`;
}

/** The first few, for a message. */
export function someOf(files: string[]): string {
  const rest = files.length > MOST_NAMED ? [counted(files.length - MOST_NAMED, 'other file')] : [];
  return listed([...files.slice(0, MOST_NAMED).map((file) => `"${shorten(file, LONGEST_NAMED)}"`), ...rest], 'and');
}

function countsFor(subject: Subject, bearsOn: (file: ChangedFile) => boolean): (file: ChangedFile) => boolean {
  const own = subject.path && subject.project.repositoryOf(subject.path)?.relative(subject.path);
  return (file) => file.kind !== 'bookkeeping' && bearsOn(file) && file.path !== own;
}

function sorterFor(subject: Subject): Sorter {
  return sorters(subject.project.formats)(subject.config)(placeOf(subject).tree.root);
}

const sorters = oncePerObject((formats: Formats) =>
  oncePerObject((config: Config) => oncePerKey((root) => newSorter(config, formats, root))),
);

function newSorter(config: Config, formats: Formats, root: string): Sorter {
  const top = path.join(root, path.sep);
  const whole = (file: string): string => top + file.replaceAll('/', path.sep);
  const isConfigured = (file: string): boolean =>
    config.fileGlobs.length > 0 && config.schemaFor(whole(file)) !== undefined;
  const kindOf = (file: string): ChangedFile['kind'] => {
    if (OWN_SETTINGS.test(file) || isConfigured(file)) return 'bookkeeping';
    if (PROSE.test(file)) return formats.namedLike(whole(file)).length > 0 ? 'bookkeeping' : 'prose';
    return NOT_CODE.test(file) || NOT_CODE_NAME.test(file) ? 'other' : 'code';
  };
  const sort = (file: string): ChangedFile => ({ path: file, kind: kindOf(file) });
  return { ofFile: oncePerKey(sort), ofCommit: oncePerObject((commit: Commit) => commit.files.map(sort)) };
}
