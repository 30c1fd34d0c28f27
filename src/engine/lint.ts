import { unified } from 'unified';
import { VFile } from 'vfile';
import { presets } from '../../presets/index.ts';
import { UsageError } from '../base/errors.ts';
import { attachInspection, Inspection } from './inspection.ts';
import type { Selection } from './choose-format.ts';
import type { MessageExtras } from './define-rule.ts';
import { listed } from '../base/text.ts';
import type { Message } from '../generated/report.ts';

export type LintMessage = Message & MessageExtras;

const MOST_FIX_PASSES = 10;
const processor = unified().data('handoffNeverPrints', true).use(Object.values(presets)).freeze();

/** How files get their schemas under `--preset`, or under none. */
export function selectionFor(preset: string | undefined, reach: Selection['reach']): Selection {
  if (preset === undefined) return { reach };
  if (!Object.hasOwn(presets, preset)) {
    throw new UsageError(`there is no preset "${preset}": give ${listed(Object.keys(presets), 'or')}`);
  }
  return { reach, presetSchemas: presets[preset]!.schemas };
}

/** Runs the presets on a file. Every front end but remark itself gets its messages here. */
export function lintInspection(inspection: Inspection): LintMessage[] {
  const { subject, document } = inspection;
  // Asked for here, since an error inside a rule, such as an unknown --base, would become a finding.
  void subject.previous;
  const file = new VFile({ path: subject.path, value: document.markdown.source.raw });
  attachInspection(file, inspection);
  processor.runSync(document.markdown.tree, file);
  return file.messages.map(toMessage).sort((a, b) => a.line - b.line || a.column - b.column);
}

function toMessage(message: VFile['messages'][number] & MessageExtras): LintMessage {
  const { line = 1, column = 1, place, fix, conceal } = message;
  const end = place && 'end' in place ? place.end : { line, column };
  return {
    ruleId: message.ruleId!,
    severity: message.fatal ? 'error' : 'warning',
    line,
    column,
    endLine: end.line,
    endColumn: end.column,
    message: message.reason,
    hint: message.note ?? '',
    ...(fix && { fix }),
    ...(conceal && { conceal }),
  };
}

export interface Linted {
  inspection: Inspection;
  messages: LintMessage[];
}

/** Applies fixes and lints again until none is left. A fix that would add an error or touch the notes is not made. */
export function applyFixes(start: Linted): Linted {
  let current = start;
  for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
    const fixes = withoutOverlaps(current.messages.flatMap((message) => message.fix ?? []));
    let next = fixes.length > 1 ? tryFixes(current, fixes) : undefined;
    for (const fix of fixes) next ??= tryFixes(current, [fix]);
    if (!next) break;
    current = next;
  }
  return current;
}

/** The messages, less the fixes that `applyFixes` would refuse. For a host that applies fixes by itself. */
export function withSafeFixes(linted: Linted): LintMessage[] {
  const fixes = withoutOverlaps(linted.messages.flatMap((message) => message.fix ?? []));
  const areAllSafe = fixes.length > 1 && tryFixes(linted, fixes);
  const safe = new Set(areAllSafe ? fixes : fixes.slice(-MOST_FIX_PASSES).filter((fix) => tryFixes(linted, [fix])));
  return linted.messages.map(({ fix, ...message }) => (fix && safe.has(fix) ? { ...message, fix } : message));
}

type Fix = NonNullable<LintMessage['fix']>;

/** Last first, so that one edit does not move the next. */
function withoutOverlaps(fixes: Fix[]): Fix[] {
  const kept: Fix[] = [];
  for (const fix of fixes.toSorted((a, b) => b.range[0] - a.range[0])) {
    if (fix.range[1] <= (kept.at(-1)?.range[0] ?? Infinity)) kept.push(fix);
  }
  return kept;
}

/** The file after the fixes, given last first, unless they would add an error or touch the notes. */
export function tryFixes(before: Linted, fixes: Fix[]): Linted | undefined {
  const { subject, format, document } = before.inspection;
  let text = document.markdown.source.raw;
  for (const { range, text: insert } of fixes) text = text.slice(0, range[0]) + insert + text.slice(range[1]);
  const inspection = new Inspection(subject.withContent(text), format);
  const after = { inspection, messages: lintInspection(inspection) };

  const errorsOf = ({ messages }: Linted, id: string): number =>
    messages.filter(({ ruleId, severity }) => ruleId === id && severity === 'error').length;
  const ruleIds = new Set(after.messages.map(({ ruleId }) => ruleId));
  const addsError = [...ruleIds].some((id) => errorsOf(after, id) > errorsOf(before, id));
  return addsError || rawNotes(after) !== rawNotes(before) ? undefined : after;
}

function rawNotes({ inspection }: Linted): string | undefined {
  const { notes, source } = inspection.document.markdown;
  return notes.hidden && source.rawSlice(notes.hidden);
}
