import { Refusal, rethrowing, UsageError } from '../../base/errors.ts';
import { languageOf } from '../../language/detect.ts';
import { rawNotes } from '../../markdown/compare-notes.ts';
import { decode } from '../../markdown/limits.ts';
import { NOTES_END, NOTES_START } from '../../markdown/manual-notes.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { Note } from '../../project/note.ts';
import { type DocumentData, stringsIn } from '../../read/data.ts';
import type { Document } from '../../read/document.ts';
import { parseJson } from '../../schema/errors.ts';
import { type Format, isFallback } from '../../schema/format.ts';
import { maskSecrets } from '../../secrets/redact.ts';
import { writeDocument } from '../../write/write-document.ts';

export interface Candidate {
  content: Uint8Array;
  /** Undefined for standard input. */
  name?: string;
}

export interface CandidateText {
  text: string;
  /** Known for data, which was written in it. */
  format?: Format;
  data?: DocumentData;
  /** Whether a value of the data holds a secret, which escaping might hide from the rule. */
  holdsSecret?: boolean;
}

/** The candidate as Markdown. Throws Unreadable, or a Refusal for data that cannot be written. */
export function candidateText(candidate: Candidate, target: Note, language?: string): CandidateText {
  const text = decode(candidate.content);
  const isData = /\.json$/i.test(candidate.name ?? '') || /^\s*\{\s*"/.test(text);
  if (!isData) return { text };

  const unread = ({ message }: Error) => new Refusal(`The candidate cannot be read: ${message}`);
  const data = rethrowing(UsageError, () => parseJson(text), unread);
  const format = formatFor(data, target);
  const strings = stringsIn(data);
  const { allowedSecrets } = target.config;
  const old = target.in(format).document;
  const script = languageOf(strings.join('\n'));
  language ??= !old.isEmpty ? old.language : script === 'en' ? format.language : script;
  return {
    text: writeDocument(format, data, language),
    format,
    data: data as DocumentData,
    holdsSecret: strings.some((value) => maskSecrets(value, allowedSecrets).secrets.length > 0),
  };
}

export function requireFormat(note: Note): Format {
  const format = note.openAs('named')?.format;
  if (!format) throw new Refusal('The config ignores the target, so the candidate cannot be checked');
  return format;
}

/** Data has no headings to be recognised by. Where nothing else names its schema, its keys do. */
function formatFor(data: unknown, note: Note): Format {
  const { project, path } = note;
  const chosen = requireFormat(note.markdown ? note : new Note(project, path, { content: '', previous: null }));
  if (!isFallback(chosen) || project.options.schema !== undefined || project.catalog.configured(path!)) return chosen;
  const keys = Object.keys(data ?? {});
  const overlap = (format: Format): number => format.root.properties.filter(({ key }) => keys.includes(key)).length;
  const formats = [...project.formats.namedLike(path!), ...project.formats.names].map((it) => project.formats.get(it));
  const usual = note.markdown ? undefined : project.catalog.candidates(path!).find(({ traits }) => traits.atRoot);
  return formats.reduce((best, format) => (overlap(format) > overlap(best) ? format : best), usual ?? chosen);
}

/** The candidate with the old file's notes byte for byte, and with its line ends and BOM. */
export function withOldNotes(candidate: Document, old: Markdown): string {
  const { source } = candidate.markdown;
  const lineEnd = /[\r\n]/.test(old.source.raw) ? old.source.lineEnd : source.lineEnd;
  const restyled = (text: string): string => text.replace(/\r\n|\n|\r/g, lineEnd);
  const bom = old.source.raw.startsWith('\uFEFF') ? '\uFEFF' : '';
  const slice = (start: number, end = source.text.length): string => source.rawSlice({ start, end });

  const notes = rawNotes(old);
  // With a block added, an empty candidate would no longer look empty.
  if (notes === undefined || candidate.isEmpty) return bom + restyled(slice(0));
  const { content } = candidate.markdown.notes;
  if (content) return bom + restyled(slice(0, content.start)) + notes + restyled(slice(content.end));

  const { offset, heading } = placeForBlock(candidate);
  const before = `${slice(0, offset)}\n\n${heading}${NOTES_START}`;
  return bom + restyled(before) + notes + restyled(NOTES_END + (slice(offset).trim() ? slice(offset) : '\n'));
}

/** At the end of the notes section, or else of the file. */
function placeForBlock({ layout, markdown, format, language }: Document): { offset: number; heading: string } {
  const section = layout.sections.find(({ shape }) => shape?.role === 'notes');
  if (section) {
    const last = section.content.at(-1) ?? markdown.headingSpan(section.heading);
    return { offset: markdown.source.lineAt(last.end - 1).end, heading: '' };
  }
  const shape = format.sections.find(({ role }) => role === 'notes');
  const offset = markdown.source.lineAt(markdown.source.lastLine().end).end;
  return { offset, heading: shape ? `## ${format.headingOf(shape, language)}\n\n` : '' };
}
