import type { VFile } from 'vfile';
import type { Span } from '../base/text.ts';
import type { Source } from '../markdown/source.ts';
import { MASK, printable, redact } from '../secrets/redact.ts';
import type { Finding, RuleMeta } from './rule.ts';

/** What a message carries beyond remark's fields. Offsets count in the text as it was saved. */
export interface MessageExtras {
  fix?: { range: [number, number]; text: string };
  conceal?: boolean;
  /** The rule could not do its work, so the file was not wholly checked. */
  failed?: boolean;
}

export type FileMessage = VFile['messages'][number] & MessageExtras;

export const MOST_MESSAGES_PER_RULE = 500;

/** remark-lint's comments reach only the messages of its own source. */
export const SOURCES = { silenceable: 'remark-lint', unsilenceable: 'handoff-lint' };

export function sourceOf({ unsilenceable }: RuleMeta): string {
  return unsilenceable ? SOURCES.unsilenceable : SOURCES.silenceable;
}

export function addFinding(file: VFile, source: Source, meta: RuleMeta, finding: Finding): void {
  const { span, fix, hint = '', conceal } = finding;
  if (!isSpanOf(source, span) || typeof finding.message !== 'string') {
    throw new TypeError('a finding needs a message, and a span within the text');
  }
  if (fix && !(isSpanOf(source, fix) && typeof fix.text === 'string')) {
    throw new TypeError('a fix needs a text, and a start and an end within the text');
  }
  const point = (offset: number) => ({ ...source.point(offset), offset: hostOffset(source, offset) });
  // A message is an Error, and would otherwise pay for a stack that it then discards.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const message: FileMessage = file.message(printable(finding.message), {
    place: { start: point(span.start), end: point(span.end) },
    source: sourceOf(meta),
    ruleId: meta.id,
  });
  Error.stackTraceLimit = stackTraceLimit;
  message.fatal = meta.severity === 'error';
  message.note = printable(hint);
  if (conceal) message.conceal = true;
  if (fix && !touchesSecret(source, fix)) {
    message.fix = { range: [source.rawOffset(fix.start), source.rawOffset(fix.end)], text: fix.text };
    if (fix.start === span.start && fix.end === span.end) message.expected = [fix.text];
  }
}

export function addFailure(file: VFile, ruleId: string, text: string, hint: string): void {
  const start = { line: 1, column: 1, offset: 0 };
  const options = { place: { start, end: start }, source: SOURCES.unsilenceable, ruleId };
  const message: FileMessage = file.message(redact(text).replaceAll('\n', ' '), options);
  Object.assign(message, { fatal: true, failed: true, note: hint });
}

/** remark counts in the text as it was saved, but after a BOM. */
export function hostOffset(source: Source, offset: number): number {
  return source.rawOffset(offset) - source.rawOffset(0);
}

function isSpanOf({ text }: Source, span: Span | undefined): boolean {
  return span !== undefined && span.start >= 0 && span.end >= span.start && span.end <= text.length;
}

/** A fix travels into editors and reports, so it may neither carry a secret nor write a mask over one. */
function touchesSecret(source: Source, fix: NonNullable<Finding['fix']>): boolean {
  const touches = (it: Span): boolean =>
    (it.start < fix.end && it.end > fix.start) || fix.text.includes(source.rawSlice(it));
  return fix.text.includes(MASK) || source.secrets.some(touches);
}

export function isOwnRule(id: string): boolean {
  return id.includes('/');
}
