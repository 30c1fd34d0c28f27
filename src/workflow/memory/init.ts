import path from 'node:path';
import { Refusal, UsageError } from '../../base/errors.ts';
import { relativePath } from '../../base/paths.ts';
import { wordingKey } from '../../claims/lessons.ts';
import { builtInWithRole, indexFormat, taskFolders } from '../../evidence/tasks.ts';
import { languageOf } from '../../language/detect.ts';
import { say } from '../../language/languages.ts';
import { statOf } from '../../project/files.ts';
import { withLock } from '../../project/lock.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { writeDocument } from '../../write/write-document.ts';
import { shown } from '../excerpts.ts';
import { type Change, makeChanges, projectForEdits, requireOwnPath, userText } from './changes.ts';
import { showComments } from './imitate.ts';

export interface InitOptions {
  cwd?: string;
  rules?: string[];
  /** By default that of the rules, or else of the folder's SKILL.md. */
  language?: string;
}

export interface Initialised {
  /** The know-how file. */
  file: string;
  created: string[];
  /** What was there already, and is untouched. */
  kept: string[];
}

/** Adds to a skill's folder what it lacks of a know-how file, a guard and the folder for finished tasks. */
export function initMemory(skillFolder: string, { cwd, rules = [], language }: InitOptions = {}): Promise<Initialised> {
  const project = projectForEdits({ cwd });
  const home = project.resolve(skillFolder);
  const stats = statOf(home);
  if (stats?.isSymbolicLink()) throw new Refusal(`${skillFolder} is a symbolic link: name the folder that it leads to`);
  if (!stats?.isDirectory()) throw new UsageError(`there is no folder ${skillFolder}`);
  const texts = rules.map((rule) => userText('rule', rule, project.configAt(home)));
  const name = nameOf(home);
  const usual = path.join(home, indexFormat().traits.files![0]!.replace('*', name));

  return withLock(usual, () => {
    // A second know-how file would split the memory.
    const file = statOf(usual) ? usual : (project.catalog.withRole(home, 'task-entry')[0]?.path ?? usual);
    const tongue = language ?? languageOf(texts.join('\n') || skillText(project, file, home));
    const { open, done } = taskFolders(home);
    const guard = builtInWithRole('know-how-file');
    const guardText = say(tongue, 'memory.guard', { file: path.basename(file), tasks: relativePath(home, open) });
    // Git keeps no empty folder.
    const keeper: Change = { file: path.join(done, '.gitkeep'), text: '' };
    const wanted = [
      { file, text: knowHowText(name, texts, tongue), format: indexFormat() },
      { file: path.join(home, guard.traits.files![0]!), text: `${guardText}\n`, format: guard },
      keeper,
    ];

    for (const it of wanted) requireOwnPath(project, home, it.file);
    const missing = wanted.filter((it) => !statOf(it === keeper ? done : it.file));
    makeChanges(project, home, missing);
    const show = (it: Change): string => (it === keeper ? `${shown(project, done)}/` : shown(project, it.file));
    const kept = wanted.filter((it) => !missing.includes(it));
    return { file: shown(project, file), created: missing.map(show), kept: kept.map(show) };
  });
}

/** The folder's name, in characters that are safe in Markdown and in a shell. */
function nameOf(folder: string): string {
  const words = path.basename(folder).match(/[\p{L}\p{M}\p{N}_.-]+/gu) ?? [];
  return words.join('-').replace(/^[.-]+/, '') || 'skill';
}

function skillText(project: Project, knowHow: string, home: string): string {
  const texts = [knowHow, path.join(home, 'SKILL.md')].map((it) => new Note(project, it).markdown?.text);
  return texts.find(Boolean) ?? '';
}

function knowHowText(name: string, rules: string[], language: string): string {
  const format = indexFormat();
  const distinct = [...new Map(rules.map((rule) => [wordingKey(rule), rule])).values()];
  const data = {
    ...Object.fromEntries(format.sections.map(({ key }) => [key, []])),
    [format.withRole('core-rule')!.key]: distinct.length > 0 ? distinct : [say(language, 'memory.firstRule')],
    $title: `${name} ${format.traits.title?.[language] ?? format.name}`,
  };
  return showComments(writeDocument(format, data, language));
}
