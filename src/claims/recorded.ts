// The branch, commit and date that a document gives as its own.
import type { Document } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { readDate, type WrittenDate } from '../schema/dates.ts';
import type { Span } from '../base/text.ts';

export interface Recorded<Value> {
  value: Value;
  span: Span;
}

const BRANCH_NAME = /^(?![-/.])[^\s~^:?*[\\<>{}`|]{1,200}$/;
const COMMIT_ID = /^[0-9a-f]{7,64}$/i;

export function recordedBranch(document: Document): Recorded<string> | undefined {
  const [part] = document.withRole('branch');
  const name = typeof part?.value === 'string' ? part.value.replace(/^refs\/heads\//, '') : '';
  if (!part || part.conflict || part.isDoubtful || name === 'HEAD' || !BRANCH_NAME.test(name)) return undefined;
  return { value: name, span: valueSpan(document, part, name) };
}

export function recordedCommit(document: Document): Recorded<string> | undefined {
  const [part] = document.withRole('commit');
  if (typeof part?.value !== 'string' || part.conflict || part.isDoubtful || !COMMIT_ID.test(part.value))
    return undefined;
  return { value: part.value, span: valueSpan(document, part, part.value) };
}

export function recordedDate(document: Document): Recorded<WrittenDate> | undefined {
  const [part] = document.withRole('updated');
  return part && dateIn(document, part);
}

export function dateIn(document: Document, part: Part): Recorded<WrittenDate> | undefined {
  const text = typeof part.value === 'string' ? part.value.replace(/^[*_`"[]{1,3}/, '') : '';
  const reading = readDate(text);
  return reading?.date && { value: reading.date, span: valueSpan(document, part, text.slice(0, reading.length)) };
}

function valueSpan({ markdown }: Document, { span }: Part, value: string): Span {
  const index = markdown.slice(span).indexOf(value);
  return index < 0 ? span : { start: span.start + index, end: span.start + index + value.length };
}
