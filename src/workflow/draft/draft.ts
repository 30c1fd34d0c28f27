import path from 'node:path';
import { type DocumentData, exportData, pointerTo } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import { hasSoundMarkers } from '../../markdown/notes.ts';
import { todoMark } from '../../read/placeholders.ts';
import { findSlots } from '../../markdown/slots.ts';
import { chooseFormat } from '../../engine/choose-format.ts';
import { baseFolder } from '../../project/formats.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
import type { Format } from '../../schema/format.ts';
import { isOpenName } from '../../schema/names.ts';
import { counted, quote } from '../../base/text.ts';
import { writeDocument } from '../../write/write-document.ts';
import { nameOfFile } from '../excerpts.ts';
import { foldersUpward } from '../folders.ts';
import { carriedExtras, itemsFrom } from './carried.ts';
import { factsOf } from './facts.ts';
import { Outline } from './outline.ts';

export interface DraftOptions {
  /** By default the existing file's, or else the schema's. */
  language?: string;
  /** The existing file, where it is not the one that would be found. */
  from?: string;
}

export interface Draft {
  text: string;
  notices: string[];
}

const MOST_NAMED = 10;

/** A document to fill in. Secrets in what is carried over are redacted. */
export function draftOf(project: Project, format: Format, options: DraftOptions = {}): Draft {
  const existing = options.from === undefined ? findExisting(project, format) : new Subject(project, options.from);
  const notices: string[] = [];
  const old = existing && readExisting(existing, format, notices);
  const language = options.language ?? old?.language ?? format.language;

  const repository = project.repositoryAt(project.cwd);
  const facts = factsOf(repository, language, existing && repository?.relative(existing.path!));
  const oldData = old ? exportData(old) : {};
  const own = old && chooseFormat(existing, 'named');
  const other = own && own !== format ? new Document(old.markdown, own) : undefined;
  const outline = new Outline(facts, language, other && ((list) => itemsFrom(other, list, format)));
  const titles = format.traits.title;
  const title = titles?.[language] ?? Object.values(titles ?? {})[0];
  const data: DocumentData = {
    ...(outline.of(format.root, oldData) as object),
    ...carriedExtras(format, oldData),
    $title: title && withPrompts(title),
  };
  for (const shape of format.sections.filter(({ key }) => data[key] !== undefined)) {
    const name = format.headingOf(shape, language);
    if (isOpenName(name)) (data.$remarks ??= []).push({ at: pointerTo('', shape.key), name: withPrompts(name) });
  }

  const left = ((other ? exportData(other) : oldData).$sections ?? []).map(({ heading = '' }) => quote(heading));
  if (left.length > 0) {
    const sections = `${counted(left.length, 'further section')} (${left.slice(0, MOST_NAMED).join(', ')})`;
    notices.push(`the draft lacks ${sections} of ${nameOfFile(existing!)}. Copy what should stay`);
  }
  return { text: writeDocument(format, data, language), notices };
}

/** A template's slots, as the one kind of mark that a draft has. */
function withPrompts(name: string): string {
  return findSlots(name, new Set()).reduce(
    (text, slot) => text.replace(slot.text, () => todoMark(slot.text.replace(/^[{<]+|[}>]+$/g, ''))),
    name,
  );
}

/** The nearest file of the format, from the current folder up to the repository's top. */
function findExisting(project: Project, format: Format): Subject | undefined {
  for (const folder of foldersUpward(project, project.cwd)) {
    const handoffs = project.list(folder).flatMap((entry) => {
      const subject = new Subject(project, path.join(folder, entry.name));
      const own = entry.isDirectory() ? undefined : chooseFormat(subject, 'found');
      const base = baseFolder(subject.path!, format);
      // Files that are known by their folder, as tasks are, are each about something else.
      return own && (base ?? folder) === folder ? { subject, own, isNamedAlike: base !== undefined } : [];
    });
    // A file that has strayed from the format still has its notes, and perhaps its failed approaches.
    const found =
      handoffs.find(({ own }) => own === format) ??
      handoffs.find(({ subject, isNamedAlike }) => !format.traits.loose && (isNamedAlike || follows(subject, format)));
    if (found) return found.subject;
  }
  return undefined;
}

/** A user's own template names no file, so its copy is known by its sections. */
function follows(subject: Subject, format: Format): boolean {
  if (format.traits.files) return false;
  const found = subject.read(format)?.layout.sections.filter(({ use }) => use === 'first') ?? [];
  return found.length * 2 > format.sections.length;
}

function readExisting(subject: Subject, format: Format, notices: string[]): Document | undefined {
  const name = nameOfFile(subject);
  if (subject.unreadable) {
    notices.push(`nothing was carried over from ${name}. ${subject.unreadable.message}`);
    return undefined;
  }
  // A shell that redirects the draft onto the file has already emptied it.
  const isEmptied = subject.markdown!.source.raw === '' && subject.previous?.source.raw;
  const markdown = isEmptied ? subject.previous : subject.markdown;
  if (isEmptied) notices.push(`${name} is empty, so its last saved or committed version was used, without later edits`);
  if (markdown && !hasSoundMarkers(markdown.notes)) notices.push(`the notes markers in ${name} are broken`);
  if (markdown?.source.secrets.length) notices.push(`${name} holds a secret, which the draft does not`);
  return markdown && new Document(markdown, format);
}
