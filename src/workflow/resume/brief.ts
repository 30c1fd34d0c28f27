import { oncePerObject } from '../../base/memo.ts';
import { codeCommitsAfter, isAbandoned } from '../../evidence/note-state.ts';
import { languageOf, languageOfProse } from '../../language/detect.ts';
import { replaceCode } from '../../markdown/code.ts';
import { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import { fallbackFormat } from '../../schema/format.ts';
import { linesOfNotes, nameOfFile, outsideName } from '../excerpts.ts';
import { holderOfNotes } from '../history.ts';
import { errorsIn } from '../lint.ts';
import { Phrases } from '../phrases.ts';
import { type Drifted, driftSince, failedRuns, missingFiles, unlistedWork } from './brief-drift.ts';
import { type Memory, recall } from './brief-memory.ts';
import { type BriefWork, workOf } from './brief-work.ts';

/** Where the work stands. Every text is on one line, redacted and free of control characters. */
export interface Brief extends BriefWork {
  /** From the current folder. */
  file: string;
  schema: string;
  language: string;
  /** The file that the work is read from: `file` itself, or for a skill's memory its first open task, if it has one. */
  workFile: string | null;
  /** Why the brief cannot be trusted as it stands. */
  warnings: string[];
  /** The version that was read, where it is from the history and not the file. */
  kept: { id: string; branch: string } | null;
  /** The lines of the manual notes. */
  notes: string[];
  drift: Drifted[];
  memory: Memory | null;
}

const MOST_RULES_NAMED = 3;

/** The note that tells of the work: this one or, for a skill's memory, its first open task. */
export const originOf = oncePerObject((note: Note) => {
  const recalled = recall(note);
  const tellsOfWork = (['task', 'in-progress', 'next-action', 'step'] as const).some((role) =>
    note.format.withRole(role),
  );
  return { recalled, tellsOfWork, source: recalled && !tellsOfWork ? recalled.task : note };
});

export function briefOf(note: Note): Brief {
  const { format } = note;
  const { recalled, tellsOfWork, source } = originOf(note);
  const language = languageOfDocument((recalled && !tellsOfWork ? recalled.index : note).document);
  const phrases = new Phrases(language);
  const work = workOf(source ?? new Note(note.project, note.path, { content: '', format: fallbackFormat() }), phrases);

  const notes = [...new Set([note, source ?? note, recalled?.index ?? note])];
  const warnings = notes.flatMap((it) => faultsOf(it, phrases));
  if (isAbandoned(note))
    warnings.push(phrases.say('abandoned', { file: nameOfFile(note), count: codeCommitsAfter(note).length }));
  const read = [work.inProgress, work.next, work.none, work.blocked, work.ruledOut, work.decisions, work.openQuestions];
  const isUnread = warnings.length + read.flat().length === 0 && !source?.document.textOf('task');
  if (source && isUnread && source.format.traits.kind !== 'memory')
    warnings.push(phrases.say('unrecognised', { file: nameOfFile(source) }));
  const { version } = note;
  const driftOf = (it: Note) => [
    driftSince(it, phrases),
    failedRuns(it, work.failed, phrases),
    unlistedWork(it, phrases),
  ];
  const drift = [
    ...(source?.markdown ? driftOf(source).flat() : []),
    ...missingFiles(notes, note.project.readsRepository ? (recalled?.missing ?? []) : [], phrases),
  ];
  return {
    file: nameOfFile(note),
    schema: outsideName(format.name),
    language,
    workFile: source ? nameOfFile(source) : null,
    ...work,
    notes: notes.flatMap((it) => linesOfNotes(holderOfNotes(it) ?? it.document.markdown)),
    kept: version ? { id: version.id, branch: outsideName(version.branch ?? '') } : null,
    warnings,
    drift,
    memory: recalled?.index.markdown ? recalled.memory : null,
  };
}

/** That of its prose, where that is plainly another than its names': a format's keys are often kept in any language. */
function languageOfDocument(document: Document): string {
  if (document.isFreeProse || !document.parts.some((part) => part.language)) return languageOf(document.markdown.text);
  const prose = document.parts.flatMap(({ value, shape }) =>
    typeof value === 'string' && !shape.isFixed ? value : [],
  );
  return languageOfProse(replaceCode(prose.join('\n\n'), ''), document.language);
}

function faultsOf(note: Note, phrases: Phrases): string[] {
  const file = nameOfFile(note);
  const { unreadable } = note;
  if (unreadable) return [phrases.say('unreadable', { file, cause: outsideName(`${unreadable.message}.`) })];
  const errors = errorsIn(note);
  const rules = [...new Set(errors.map(({ ruleId }) => ruleId))].slice(0, MOST_RULES_NAMED).join(', ');
  return errors.length > 0 ? [phrases.say('errors', { file, count: errors.length, rules })] : [];
}
