import { DEFAULTS as PROMOTION } from '../../../rules/lesson-promotion.ts';
import { DEFAULTS as UPKEEP } from '../../../rules/lesson-upkeep.ts';
import { DEFAULTS as TASKS } from '../../../rules/task-index.ts';
import { UsageError } from '../../base/errors.ts';
import { quote } from '../../base/text.ts';
import { dayOf, type Lesson, lessonsOf, promotionsDue, repeatsAmong } from '../../claims/lessons.ts';
import { statusOf, type Task, tasksOf } from '../../evidence/tasks.ts';
import type { Message } from '../../generated/report.ts';
import { searchFolder } from '../../project/catalog/folders.ts';
import type { Config } from '../../project/config.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import type { Part } from '../../read/parts.ts';
import { DAY_MS, localDay } from '../../schema/dates.ts';
import { excerpt, nameOfFile, shown } from '../excerpts.ts';
import { lintNote } from '../lint.ts';
import { inspectMemory } from './changes.ts';

/** A finding of the linter, or one of the two that depend on the day: `old-lesson` and `idle-task`. */
export type Upkeep = Pick<Message, 'ruleId' | 'severity' | 'line' | 'message' | 'hint'>;

export interface FileHealth {
  path: string;
  counts: { coreRules: number; lessons: number; openTasks: number; finishedTasks: number };
  limits: Limits;
  /** A repeated lesson counts once. */
  categories: { name: string; lessons: number; promotionDue: boolean }[];
  findings: Upkeep[];
}

export interface Health {
  healthy: boolean;
  files: FileHealth[];
  /** Why a folder could not be searched. */
  problems: string[];
}

/** What upkeep is due in a know-how file, or in all those under a folder. */
export function healthOf(given = '.', project: Project): Health {
  const target = project.resolve(given);
  const stats = statOf(target);
  if (!stats) throw new UsageError(`there is no file or folder ${given}`);
  const problems: string[] = [];
  const memories = stats.isDirectory()
    ? searchFolder(project, target, (it) => problems.push(it))
        .flatMap((file) => project.catalog.open(file) ?? [])
        .filter(({ format }) => format.withRole('lesson'))
    : [inspectMemory(project, target)];
  project.expect(memories.map((note) => note.path!));

  const seenTasks = new Set<string>();
  const files = memories.map((memory) => fileHealth(memory, seenTasks));
  return { healthy: problems.length === 0 && files.every((it) => it.findings.length === 0), files, problems };
}

function fileHealth(memory: Note, seenTasks: Set<string>): FileHealth {
  const { document, config } = memory;
  const limits = limitsOf(config);
  const lessons = lessonsOf(document);
  const tasks = tasksOf(memory);
  const open = tasks.filter((task) => statusOf(task, document) !== 'done');
  // Indexes in one folder share its tasks.
  const unseen = open.filter(({ file }) => file !== undefined && !seenTasks.has(file) && seenTasks.add(file));

  const findings = [
    ...lintNote(memory)
      .filter(({ ruleId, severity }) => severity === 'error' || MEMORY_RULES.includes(ruleId))
      .map(({ ruleId, severity, line, message, hint }) => ({ ruleId, severity, line, message, hint })),
    ...(config.isOff('lesson-upkeep') ? [] : oldLessons(memory, limits)),
    ...(config.isOff('task-index') ? [] : unseen.flatMap((task) => taskFinding(memory, task, limits) ?? [])),
  ];
  return {
    path: nameOfFile(memory),
    counts: {
      coreRules: document.withRole('core-rule').length,
      lessons: lessons.length,
      openTasks: open.length,
      finishedTasks: tasks.length - open.length,
    },
    limits,
    categories: promotionsDue(lessons, 1)
      .sort((a, b) => b.length - a.length)
      .map((group) => ({
        name: excerpt(group[0]!.category!),
        lessons: group.length,
        promotionDue: group.length >= limits.threshold && !config.isOff('lesson-promotion'),
      })),
    findings: findings.sort((a, b) => a.line - b.line),
  };
}

function oldLessons({ document }: Note, { maxAgeDays }: Limits): Upkeep[] {
  return lessonsOf(document)
    .filter(({ day }) => ageOf(day) > maxAgeDays)
    .map(({ part, text, day }) => ({
      ruleId: 'old-lesson',
      severity: 'warning',
      line: document.markdown.source.lineOf(part.anchor),
      message: `The lesson ${quote(excerpt(text))} is ${ageOf(day)} days old, more than the limit of ${maxAgeDays}`,
      hint: 'If it still holds, make it a core rule. If not, "handoff-lint memory tidy FILE --write" archives it.',
    }));
}

function taskFinding(note: Note, task: Task, { maxIdleDays }: Limits): Upkeep | undefined {
  const { project } = note;
  const file = task.file!;
  const line = task.entry ? note.document.markdown.source.lineOf(task.entry.anchor) : 1;
  const unreadable = task.place && !task.read() ? new Note(project, file).unreadable : undefined;
  if (unreadable) {
    const message = `${shown(project, file)}: ${unreadable.message}`;
    return { ruleId: 'unreadable', severity: 'error', line, message, hint: unreadable.hint };
  }
  const idle = ageOf(lastUpdate(project, task));
  if (idle <= maxIdleDays) return undefined;
  return {
    ruleId: 'idle-task',
    severity: 'warning',
    line,
    message: `${shown(project, file)} has been idle for ${idle} days, more than the limit of ${maxIdleDays}`,
    hint: 'Take it up and update its date, or mark it as finished.',
  };
}

/** The document's own word. Failing that git's, since a checkout gives every file a new time. */
function lastUpdate(project: Project, task: Task): string | undefined {
  const own = task.read();
  const written = dayOf(own?.document.textOf('updated'));
  if (written) return written;
  const isCommitted = own && own.previous === own.markdown;
  const commit = isCommitted ? project.repositoryOf(task.file!)?.lastCommitOf(task.file!) : undefined;
  const time = commit?.time ?? statOf(task.file!)?.mtime;
  return time && localDay(time);
}

export type Limits = typeof PROMOTION & typeof UPKEEP & typeof TASKS;

const MEMORY_RULES = ['lesson-promotion', 'lesson-upkeep', 'task-index'];

/** The options of the three memory rules, so that the commands and the linter go by the same numbers. */
export function limitsOf({ rules }: Config): Limits {
  const set = MEMORY_RULES.map((id) => rules.get(id)?.options);
  return Object.assign({ ...PROMOTION, ...UPKEEP, ...TASKS }, ...set) as Limits;
}

export type StaleReason = 'old' | 'repeated';

/** In days; 0 for what has no date. */
function ageOf(day: string | undefined): number {
  return day === undefined ? 0 : (Date.parse(localDay(new Date())) - Date.parse(day)) / DAY_MS;
}

/** The lessons that are past the age limit, and of those that say the same, all but the newest. */
export function staleLessons(lessons: Lesson[], maxAgeDays: number): Map<Part, StaleReason> {
  const stale = new Map<Part, StaleReason>();
  for (const { part, day } of lessons) if (ageOf(day) > maxAgeDays) stale.set(part, 'old');
  for (const group of repeatsAmong(lessons)) {
    const newest = group.reduce((best, it) => ((it.day ?? '') > (best.day ?? '') ? it : best));
    for (const lesson of group) if (lesson !== newest) stale.set(lesson.part, 'repeated');
  }
  return stale;
}
