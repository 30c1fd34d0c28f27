import type { Document } from '../core/document/document.ts';
import type { Inspection } from '../core/inspection.ts';
import { languageOf } from '../core/truth/language.ts';
import { stepListsIn } from '../core/truth/step-lists.ts';
import { lintInspection } from '../lint.ts';
import { excerpt, excerptsOf, nameOfFile, outsideName } from './excerpts.ts';
import { Phrases } from './phrases.ts';
import { stepsWithStatus } from './steps.ts';

/** Where the work stands. Every text is on one line, redacted and free of control characters. */
export interface Brief extends Work {
  /** From the current folder. */
  file: string;
  schema: string;
  language: string;
  /** Why the brief cannot be trusted as it stands. */
  warnings: string[];
  drift: { kind: string; message: string }[];
}

interface Work {
  issue: string | null;
  task: string | null;
  inProgress: string[];
  next: string[];
  blocked: string[];
  ruledOut: string[];
}

const MOST_RULES_NAMED = 3;

export function briefOf(inspection: Inspection): Brief {
  const { subject, format, document } = inspection;
  const language = languageOfDocument(document);
  const phrases = new Phrases(language);
  const file = nameOfFile(subject);
  const work = workOf(inspection);
  const warnings = faultsOf(inspection, phrases);
  if (warnings.length === 0 && work.inProgress.length + work.next.length === 0) {
    warnings.push(phrases.say('unrecognised', { file }));
  }
  return { file, schema: outsideName(format.name), language, ...work, warnings, drift: [] };
}

/** A free text's few recognised names say less about its language than its script does. */
function languageOfDocument(document: Document): string {
  const hasNames = !document.format.traits.loose && document.parts.some((part) => part.language);
  return hasNames ? document.language : languageOf(document.markdown.text);
}

function workOf(inspection: Inspection): Work {
  const { document, subject } = inspection;
  const { markdown, layout } = document;
  const title = layout.title && excerpt(markdown.titleOf(layout.title));
  const ownSteps = stepListsIn(subject.project, subject.folder).find((list) => list.subject.path === subject.path);
  const steps = (status: string): string[] => stepsWithStatus((ownSteps ?? inspection).document, status);
  return {
    issue: excerptsOf(document, 'issue')[0] ?? null,
    task: excerptsOf(document, 'task')[0] ?? excerptsOf(document, 'summary')[0] ?? title ?? null,
    inProgress: [...excerptsOf(document, 'in-progress'), ...steps('in-progress')],
    next: [...excerptsOf(document, 'next-action'), ...steps('pending')],
    blocked: [...excerptsOf(document, 'blocked'), ...steps('blocked')],
    ruledOut: excerptsOf(document, 'ruled-out'),
  };
}

function faultsOf(inspection: Inspection, phrases: Phrases): string[] {
  const file = nameOfFile(inspection.subject);
  const { unreadable } = inspection.subject;
  if (unreadable) return [phrases.say('unreadable', { file, cause: outsideName(`${unreadable.message}.`) })];
  const errors = lintInspection(inspection).filter(({ severity }) => severity === 'error');
  const rules = [...new Set(errors.map(({ ruleId }) => ruleId))].slice(0, MOST_RULES_NAMED).join(', ');
  return errors.length > 0 ? [phrases.say('errors', { file, count: errors.length, rules })] : [];
}
