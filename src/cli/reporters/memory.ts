// What the memory commands print. Their results are already redacted.
import { asArgument, counted } from '../../base/text.ts';
import type { Added } from '../../workflow/memory/add.ts';
import type { FileHealth } from '../../workflow/memory/health.ts';
import type { Initialised } from '../../workflow/memory/init.ts';
import type { Promoted } from '../../workflow/memory/promote.ts';
import type { TaskAdded } from '../../workflow/memory/tasks.ts';
import type { Tidied } from '../../workflow/memory/tidy.ts';

export function initText({ created, kept }: Initialised): string {
  return [...created.map((it) => `Created ${it}`), ...kept.map((it) => `Kept ${it}, which was there already`)].join(
    '\n',
  );
}

export function addedText({ file, duplicateOf, category, lessonsInCategory, promotionDue }: Added): string {
  const outcome = duplicateOf
    ? `Skipped a duplicate: line ${duplicateOf.line} of ${file} already has it${duplicateOf.kind === 'lesson' ? '' : ' as a core rule'}.`
    : `Recorded the lesson in ${file}.`;
  if (!promotionDue) return outcome;
  return `${outcome}
A promotion is due: "${category}" has ${counted(lessonsInCategory, 'lesson')}. Write one rule that covers them:
  handoff-lint memory promote ${asArgument(file)} --category ${asArgument(category)} "RULE"`;
}

export function promotedText({ file, written, ruleAdded, archive, archived }: Promoted): string {
  const [add, move] = written ? ['Added', 'Moved'] : ['Would add', 'Would move'];
  return [
    ruleAdded ? `${add} the core rule to ${file}.` : `${file} already has the core rule.`,
    `${move} ${counted(archived.length, 'lesson')} to ${archive}:`,
    ...archived.map((text) => `  ${text}`),
    ...(written ? [] : ['Nothing was changed. Leave out --dry-run to do this.']),
  ].join('\n');
}

export function taskAddedText({ file, task }: TaskAdded): string {
  return `Created ${task}, and listed it in ${file}.`;
}

export function taskDoneText(result: Tidied): string {
  return result.written ? tidiedText(result) : 'The task is done already.';
}

export function tidiedText({ file, written, archive, lessons, tasks, updated, stillLinking }: Tidied): string {
  if (lessons.length + tasks.length + updated.length === 0) return `Nothing to tidy in ${file}.`;
  const [move, update] = written ? ['Moved', 'Updated'] : ['Would move', 'Would update'];
  return [
    ...(lessons.length > 0 ? [`${move} ${counted(lessons.length, 'lesson')} to ${archive}:`] : []),
    ...lessons.map(({ line, reason, text }) => `  line ${line}, ${reason}: ${text}`),
    ...tasks.map(({ from, to }) => `${move} ${from} to ${to}`),
    ...updated.map((it) => `${update} what ${it} says of finished tasks`),
    ...stillLinking.map((it) => `${it} names a task by its old path; change that by hand`),
    ...(written ? [] : ['Nothing was changed. Add --write to do this.']),
  ].join('\n');
}

export function healthText({ files }: { files: FileHealth[] }): string {
  if (files.length === 0) return 'No know-how file was found.';
  const count = files.reduce((sum, { findings }) => sum + findings.length, 0);
  return [...files.map(fileText), count > 0 ? `${counted(count, 'thing')} to see to.` : 'Nothing is due.'].join('\n\n');
}

function fileText({ path, counts, limits, categories, findings }: FileHealth): string {
  const perCategory = categories.map(({ name, lessons }) => `${name} ${lessons}`).join(', ') || 'none';
  return [
    path,
    `  Core rules  ${counts.coreRules}`,
    `  Lessons     ${counts.lessons} (at most ${limits.maxLessons}, none over ${counted(limits.maxAgeDays, 'day')} old)`,
    `  Categories  ${perCategory} (promotion at ${limits.threshold})`,
    `  Tasks       ${counts.openTasks} open, ${counts.finishedTasks} finished (idle after ${counted(limits.maxIdleDays, 'day')})`,
    ...findings.flatMap(({ line, severity, message, ruleId, hint }) => [
      `  line ${line}  ${severity}  ${message}  ${ruleId}`,
      `    ${hint}`,
    ]),
  ].join('\n');
}
