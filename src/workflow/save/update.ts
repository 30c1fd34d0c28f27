// `save --update`: the sections that a writer gives, laid over the note. All else stays as it was written.
import { Refusal } from '../../base/errors.ts';
import { replaceSpans } from '../../base/text.ts';
import type { Entry } from '../../markdown/entries.ts';
import { hasContent } from '../../markdown/entry-text.ts';
import { Markdown } from '../../markdown/markdown.ts';
import type { Note } from '../../project/note.ts';
import { type DocumentData, exportData, linesLeftOut } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import { sectionNamed } from '../../read/sections.ts';
import { localDay } from '../../schema/dates.ts';
import { fallbackFormat, type Format, isFallback } from '../../schema/format.ts';
import { keyOf } from '../../schema/names.ts';
import type { Shape } from '../../schema/shape.ts';
import { labelMasks } from '../../secrets/redact.ts';
import { mentions } from '../../template/wording.ts';
import { writeDocument } from '../../write/write-document.ts';
import { Carrying } from '../draft/carried.ts';
import { DraftOutline, fillOpenNames } from '../draft/outline.ts';
import { merged, noteForBranch, noteWithoutFile } from '../history.ts';
import { applyEdits, type Edit } from '../memory/edits.ts';
import { type CandidateText, requireFormat } from './candidate.ts';
import { factEdits, factsKept, factsNow, resultsNow } from './fill-facts.ts';

/** The whole new text. Throws a Refusal for a candidate that has no sections, or text outside them. */
export function updated(target: Note, given: CandidateText, language?: string): CandidateText {
  const { allowedSecrets } = target.config;
  const update = new Markdown(given.text, allowedSecrets);
  const sections = sectionsOf(update, given);
  const own = target.markdown?.text.trim() ? noteForBranch(target) : noteWithoutFile(target.project, target.folder);
  const earlier = own?.path === target.path ? own : undefined;
  const format = given.format ?? (earlier ? requireFormat(earlier) : formatOfFirst(target, update));
  const tongue = language ?? (earlier ? earlier.in(format).document : new Document(update, format)).language;
  const kept = earlier?.version && new Markdown(labelMasks(earlier.markdown!.source.text));
  const base = kept ?? (earlier ? merged(earlier)! : firstNote(target, format, tongue));
  const old = new Document(base, format);
  const edits = sections && apart(sections.map((heading) => placed(heading, update, old)));
  const text = edits ? applyEdits(base.source, edits) : rewritten(old, given.data!, tongue);
  const shapes =
    sections?.map((it) => sectionNamed(it, update, format)?.shape) ??
    format.root.properties.filter(({ key }) => key in given.data!);
  const isGiven = (shape: Shape): boolean => shapes.some((it) => it?.all().includes(shape));
  const result = new Document(new Markdown(text, allowedSecrets), format);
  const facts = { ...factsNow(target, tongue), ...factsKept(old), ...resultsNow(target, old, tongue, isGiven) };
  const holdsSecret = given.holdsSecret === true || update.source.secrets.length > 0;
  return { text: applyEdits(result.markdown.source, factEdits(result, facts, tongue)), format, holdsSecret };
}

/** Undefined for data that has more than sections under headings. */
function sectionsOf(update: Markdown, { data, format }: CandidateText): Entry[] | undefined {
  const isHeaded = ({ from, schema }: Shape): boolean => from === 'section' && !schema['x-tag'];
  if (data && (update.frontMatter ?? format!.root.properties.some((it) => it.key in data && !isHeaded(it))))
    return undefined;
  const [first, second] = update.outline;
  const hasTitle = first?.depth === 1 && !second && first.children.some(({ kind }) => kind === 'heading');
  // The writer adds the heading of the manual notes to any data.
  const isAdded = (it: Entry): boolean =>
    !!data && it.kind === 'heading' && sectionNamed(it, update, format!)?.shape.role === 'notes';
  const entries = (hasTitle ? first.children.slice(1) : update.outline).filter(
    (it) => hasContent(it, update.text) && !isAdded(it),
  );
  if (entries.length > 0 && !update.frontMatter && entries.every(({ kind }) => kind === 'heading')) return entries;
  throw new Refusal(
    'An update is one or more sections, each under its heading, such as "## Next actions", and nothing above them',
  );
}

/** Data may have what no heading stands above: fields at the top, front matter or tags. The note is then written anew. */
function rewritten(old: Document, given: DocumentData, language: string): string {
  const data = exportData(old);
  const [line] = [
    ...old.markdown.source.secrets.map((it) => old.markdown.source.lineOf(it)),
    ...linesLeftOut(old, data),
  ];
  if (line)
    throw new Refusal(`Line ${line} of the note would be lost if it were written anew. Save the whole note instead`);
  const isKept = ({ at = '' }: { at?: string }): boolean => !(at.split('/')[1]! in given);
  const isHeading = ({ at = '', value }: { at?: string; value?: string }): boolean =>
    !value && at.lastIndexOf('/') === 0;
  const extras = {
    $remarks: data.$remarks?.filter((it) => isKept(it) || isHeading(it)),
    $other: data.$other?.filter(isKept),
  };
  return writeDocument(old.format, { ...data, ...extras, ...given }, language);
}

/** Where nothing else decides, of the formats that the name allows: the one that knows the sections, or else the last. */
function formatOfFirst({ project, path: file }: Note, update: Markdown): Format {
  if (project.options.schema !== undefined) return project.formatNamed(project.options.schema);
  const formats = project.catalog.candidates(file!);
  const knows = (format: Format): boolean =>
    format.traits.atRoot === true ||
    update.headings.some((it) => format.traits.signs?.some(({ headings }) => headings?.includes(update.titleOf(it))));
  return (
    formats.find((it) => knows(it) || project.formats.preferred.includes(it.name)) ?? formats.at(-1) ?? fallbackFormat()
  );
}

function firstNote(target: Note, format: Format, language: string): Markdown {
  const outline = new DraftOutline(factsNow(target, language), language, new Carrying(true));
  outline.isSparing = true;
  // No section could fill a slot in a heading.
  const fill = (name: string): string =>
    name
      .replace(/\{[^{}]*\}+|\[[^[\]]*\]|<[^<>]*>/g, (slot) =>
        /YYYY/.test(slot) || mentions(slot, 'dates') ? localDay(new Date()) : '',
      )
      .replace(/^[\s:：—–-]+|[\s:：—–-]+$/g, '');
  const data = {
    ...(isFallback(format) ? {} : (outline.of(format.root) as object)),
    $title: fill(format.titleIn(language) ?? ''),
  };
  fillOpenNames(data, format, language, fill);
  return new Markdown(writeDocument(format, data, language));
}

/** `whole` is the section with its heading. */
type Placed = Edit & { whole: string };

/** A section whose place another has taken goes after that one. */
function apart(edits: Placed[]): Edit[] {
  let taken = 0;
  return edits
    .toSorted((a, b) => a.start - b.start)
    .map((edit) => {
      const isTaken = edit.start < taken;
      taken = Math.max(taken, edit.end);
      return isTaken ? { start: taken, end: taken, text: `\n\n${edit.whole}` } : edit;
    });
}

/** In place of its namesake, or else where the schema has it, or else above the manual notes. */
function placed(heading: Entry, update: Markdown, old: Document): Placed {
  const { markdown, layout, format } = old;
  const shape = sectionNamed(heading, update, format)?.shape;
  const nameOf = (it: Entry, from: Markdown): string => keyOf(from.titleOf(it));
  const isCurrent = (it: Entry): boolean => it !== layout.title && !old.isInEarlierEntry(it.start);
  const namesake =
    markdown.headings.find(
      (it) => isCurrent(it) && nameOf(it, markdown) === nameOf(heading, update) && (it.depth! <= 2 || !shape),
    ) ?? layout.sections.find((it) => shape && it.shape === shape && isCurrent(it.heading))?.heading;
  const depth = namesake?.depth ?? layout.sections[0]?.heading.depth ?? 2;
  const marks = update.headings
    .filter(({ start }) => start >= heading.start && start < heading.end && update.text[start] === '#')
    .map(({ start, depth }) => ({ start: start - heading.start, end: start - heading.start + depth! }));
  const written = update.source.rawSlice(heading).replace(/\r\n?/g, '\n');
  const text = replaceSpans(written, marks, (own) => '#'.repeat(Math.min(own.length + depth - heading.depth!, 6)));
  // The note keeps its own heading, which may be in another language, or one that a tool searches for.
  const keepsHeading =
    namesake && shape && update.text[heading.start] === '#' && !/[:：] ?\S/.test(update.titleOf(heading));
  if (keepsHeading)
    return { start: markdown.headingSpan(namesake).end, end: namesake.end, text: text.replace(/^.*/, ''), whole: text };
  if (namesake) return { start: namesake.start, end: namesake.end, text, whole: text };
  const isLater = (other: Shape | undefined): boolean =>
    other?.role === 'notes' ||
    (!!shape && !!other && !format.traits.loose && format.sections.indexOf(other) > format.sections.indexOf(shape));
  const next = layout.sections.find((it) => isLater(it.shape))?.heading.start ?? markdown.notes.hidden?.start;
  const at = next ?? markdown.source.lastLine().end;
  return { start: at, end: at, text: next === undefined ? `\n\n${text}` : `${text}\n\n`, whole: text };
}
