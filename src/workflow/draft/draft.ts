import path from 'node:path';
import { replaceSpans } from '../../base/text.ts';
import { say } from '../../language/languages.ts';
import { spanOf } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { type DocumentData, exportData, stringsIn } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import { findSlots, todoMark } from '../../read/placeholders.ts';
import type { Format } from '../../schema/format.ts';
import { labelMasks, printable } from '../../secrets/redact.ts';
import { writeDocument } from '../../write/write-document.ts';
import { holderOfNotes } from '../history.ts';
import { Carrying, describeLeft, valueFrom, withoutDone } from './carried.ts';
import { findEarlier } from './earlier.ts';
import { factsOf, runFacts } from './facts.ts';
import { DraftOutline, fillOpenNames } from './outline.ts';

export interface DraftOptions {
  /** By default the existing file's, or else the schema's. */
  language?: string;
  /** The existing file, where it is not the one that would be found. */
  from?: string;
  /** Keeps only what outlasts a task. */
  isNewTask?: boolean;
}

export interface Draft {
  text: string;
  notices: string[];
}

/** A document to fill in. Secrets in what is carried over are redacted. */
export function draftOf(project: Project, format: Format, options: DraftOptions = {}): Draft {
  const notices: string[] = [];
  const earlier = findEarlier(project, format, options.from, notices);
  const carrying = new Carrying(Boolean(options.isNewTask) || Boolean(earlier?.isFinished));
  // A plan or a log is also the record of what has been done.
  const markdown =
    earlier && (format.traits.kind ? earlier.markdown : withoutDone(earlier.markdown, earlier.note.format));
  const old = markdown && new Document(markdown, format);
  const other = markdown && earlier.note.format !== format ? new Document(markdown, earlier.note.format) : undefined;
  const language = options.language ?? old?.language ?? format.language;

  const repository = project.repositoryAt(project.cwd);
  const home = format.traits.atRoot && repository ? repository.root : project.cwd;
  const note = earlier?.note ?? new Note(project, path.join(home, format.name));
  const facts = {
    ...factsOf(repository, language, earlier && repository?.relative(note.path!)),
    ...runFacts(note, language, ` ${todoMark(say(language, 'draft.failure'))}`),
  };
  const oldData = old ? exportData(old) : {};
  const outline = new DraftOutline(facts, language, carrying, other && ((shape) => valueFrom(other, shape, format)));
  const title = format.titleIn(language);
  // In a note with no template, the title is often all that names the task.
  const ownTitle = old?.isFreeProse && !carrying.isNewTask ? oldData.$title : undefined;
  const data: DocumentData = {
    ...(outline.of(format.root, oldData) as object),
    ...carrying.extras(format, oldData),
    $title: ownTitle ?? (title && withPrompts(title)),
  };
  const holder = earlier?.note.version && holderOfNotes(earlier.note);
  if (holder?.notes.content) data.$notes = exportData(new Document(holder, format)).$notes;
  fillOpenNames(data, format, language, withPrompts);

  // A note that was carried over whole would be saved as new without a look at it.
  const review = outline.hasAsked || !old ? [] : [todoMark(say(language, 'draft.review'))];
  const above = [...review, ...(markdown ? definitionsFor(data, markdown) : [])].map((text) => ({ at: '', text }));
  if (above.length > 0) data.$other = [...above, ...(data.$other ?? [])];
  const text = printable(writeDocument(format, data, language));
  if (old && !earlier.isFinished)
    notices.push(...describeLeft(earlier, other ?? old, { text, data }, carrying, format));
  return { text, notices };
}

/** A template's slots, as the one kind of mark that a draft has. */
function withPrompts(name: string): string {
  return replaceSpans(name, findSlots(name, new Set()), (slot) => todoMark(slot.replace(/^[{<]+|[}>]+$/g, '')));
}

/** The definitions of the links and footnotes that are carried over, where they stood in a part that is not. */
function definitionsFor(data: DocumentData, markdown: Markdown): string[] {
  const carried = stringsIn(data).join('\n').toLowerCase();
  const footnotes = markdown.tree.children.filter((node) => node.type === 'footnoteDefinition');
  return [...markdown.links.filter((node) => node.type === 'definition'), ...footnotes].flatMap((node) => {
    const text = labelMasks(markdown.slice(spanOf(node)));
    const label = text.slice(0, text.indexOf(']:') + 1).toLowerCase();
    return carried.includes(label) && !carried.includes(`${label}:`) ? text : [];
  });
}
