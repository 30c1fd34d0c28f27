// The guard that needs no prediction: it compares the notes on disk with those that a hook last saw there.
import path from 'node:path';
import notesEdited from '../../../rules/manual-notes-edited.ts';
import notesKept from '../../../rules/manual-notes-kept.ts';
import { faultOf, Refusal } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { relativePath } from '../../base/paths.ts';
import { counted, digest } from '../../base/text.ts';
import { compareNotes, findNotesLoss, hasConflict, manualLinesOf, mergedLines } from '../../markdown/compare-notes.ts';
import { hasSoundMarkers } from '../../markdown/manual-notes.ts';
import { statOf } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import type { Project } from '../../project/project.ts';
import { labelMasks, printable, redact } from '../../secrets/redact.ts';
import { inert, nameOfFile } from '../../workflow/excerpts.ts';
import { isAboutTask } from '../../workflow/find-handoff.ts';
import { keepVersion } from '../../workflow/history.ts';
import type { Linted } from '../../workflow/lint.ts';
import { isOutdated } from './relevance.ts';
import { type SeenFile, stampOf, type State, type Watch } from './state.ts';
import type { Turn } from './turn.ts';

/**
 * Who has had the files since the last look, as far as this session knows. With `unknown`, a change to the manual
 * notes alone is taken for the owner's.
 */
export type Author = 'owner' | 'agent' | 'unknown';

export interface Loss {
  note: Note;
  lines: string[];
}

/** A project can hold hundreds of old handoffs. The others are still compared with their previous version. */
const MOST_WATCHED = 30;
const MOST_QUOTED = 20;
const LONGEST_QUOTE = 400;

export class NotesWatch {
  /** What went wrong with the history, for the user. */
  trouble: string | undefined;
  readonly #watch: Watch;
  /** What is to be saved. */
  readonly #changes: Watch = new Map();
  constructor(
    private readonly project: Project,
    private readonly state: State,
    private readonly turn: Turn,
  ) {
    this.#watch = state.readWatch();
  }

  /** For a look in the middle of a turn, or at its end. */
  get author(): Author {
    return this.state.session.work ? 'agent' : 'unknown';
  }

  get files(): string[] {
    return Array.from(this.#watch.keys(), (file) => path.join(this.state.root, file));
  }

  isOutdated({ path: file }: Note): boolean {
    return isOutdated(this.#seen(file!), file!, this.state);
  }

  writerOf({ path: file }: Note): { name?: string; time?: number } {
    const { writer: name, writtenAt: time } = this.#seen(file!) ?? {};
    return { name, time };
  }

  /** Notes that this session has written the files, which `look` has taken in. */
  credit(notes: Note[]): void {
    for (const note of notes) {
      const [seen, file] = [this.#seen(note.path!), this.#keyOf(note.path!)];
      if (!seen || !note.markdown || redact(file) !== printable(file)) continue;
      this.#keep(note.path!, { ...seen, writer: this.state.sessionName, writtenAt: Date.now() });
      const format = note.openAs('found')?.format;
      if (format && isAboutTask(format))
        this.state.remember({ wrote: { file, text: digest(note.markdown.source.text) } });
    }
  }

  lostFrom(file: string): string[] {
    return this.#watch.get(this.#keyOf(file))?.lost ?? [];
  }

  /** Takes in the files as they now are, and returns the losses that are news. */
  look(notes: Note[], author: Author): Loss[] {
    const changed = notes.filter((note) => this.isOutdated(note) || this.#hasNoSuspectLeft(note.path!));
    // Notes that have moved with their file to another handoff's name are not lost.
    const arrived = new Set(changed.flatMap(({ markdown }) => manualLinesOf(markdown?.source)));
    const recent = new Set(newestOf(changed));
    return changed.flatMap((note) => {
      const file = note.path!;
      const [seen, stamp] = [this.#seen(file), stampOf(file)];
      const { markdown } = note;
      // What an unreadable file has lost shows once it is mended, as another rule demands.
      if (stamp && !markdown) return this.#keep(file, seen && { ...seen, stamp });
      if (!seen && !note.openAs('found')?.format) return [];

      const lines = manualLinesOf(markdown?.source);
      const present = new Set([...(stamp ? lines : arrived)].map(labelMasks));
      const isGone = (line: string): boolean => !present.has(labelMasks(line));
      const before = seen?.stamp || (seen && !stamp) ? seen.notes : manualLinesOf(note.previous?.source);
      const fresh = markdown ? compareNotes(before, markdown.source).lost : before.filter(isGone);
      const earlier = seen?.lost.filter(isGone) ?? [];
      // What another session found gone is news to the one that was at work, and to nobody else.
      const isSuspect = seen?.suspects?.includes(this.state.sessionName);
      const isOwners = author === 'owner' || (author === 'unknown' && !!markdown && !note.notesLoss()?.isRewrite);
      const excused = fresh.length > 0 && seen ? this.turn.excused(fresh, note, seen.head) : [];
      const gone = [...fresh.filter((line) => !excused.includes(line)), ...(isSuspect ? earlier : [])];
      const all = isSettled(note) ? [] : [...new Set([...(excused.length > 0 ? [] : earlier), ...gone])];
      const isInDoubt = all.length > 0 && (isOwners || (seen?.suspects !== undefined && gone.length === 0));
      const suspects = isInDoubt ? this.#othersAtWork() : [];
      const lost = isInDoubt && suspects.length === 0 ? [] : all;
      if (!seen && lost.length === 0 && !recent.has(note)) return [];
      if (markdown) this.#addToHistory(note, author, isOwners);
      const isUnrecorded =
        isOwners || isInDoubt ? suspects.length > 0 || !record(note) : seen?.isUnrecorded && !isSuspect;
      const isNews = !isInDoubt && lost.length > 0 && gone.length > 0;
      const facts = { stamp, head: headOf(note), notes: withoutIncoming(lines, note), lost, isUnrecorded };
      const doubts = { isDue: isNews || seen?.isDue, suspects: suspects.length > 0 ? suspects : undefined };
      this.#keep(file, { ...seen, ...facts, ...doubts });
      return isNews && note.config.isError(notesKept.meta) ? { note, lines: lost } : [];
    });
  }

  /** The losses that no stop has brought up yet. Each is given once. */
  takeDue(notes: Note[]): Loss[] {
    return notes.flatMap((note) => {
      const seen = this.#seen(note.path!);
      if (!seen?.isDue) return [];
      this.#keep(note.path!, Object.assign(seen, { isDue: false }));
      if (isAccepted(note)) seen.lost = [];
      return seen.lost.length > 0 && note.config.isError(notesKept.meta) ? { note, lines: seen.lost } : [];
    });
  }

  /** Returns the findings that stand, and makes each version without errors the previous one. */
  letThrough(files: Linted[]): Linted[] {
    return files.map(({ note, messages: all }) => {
      const seen = this.#seen(note.path!);
      if (!seen || (seen.lost.length > 0 && !seen.suspects)) return { note, messages: all };
      const notesRules = seen.isUnrecorded ? [notesKept.meta.id, notesEdited.meta.id] : [];
      const messages = all.filter(({ ruleId }) => !notesRules.includes(ruleId));
      if (!seen.suspects && !messages.some(({ severity }) => severity === 'error') && record(note))
        this.#keep(note.path!, { ...seen, isUnrecorded: false });
      return { note, messages };
    });
  }

  async save(): Promise<void> {
    if (this.#changes.size === 0) return;
    const timeOf = ({ stamp, lost }: SeenFile): number => (stamp && lost.length === 0 ? parseFloat(stamp) : Date.now());
    await this.state.updateWatch((stored) => {
      const files = [...new Map([...stored, ...this.#changes])]
        // A file whose path holds a secret is left to git's list of changes.
        .filter(
          ([file, { stamp, head, lost }]) => (stamp || head || lost.length > 0) && redact(file) === printable(file),
        )
        .sort(([, a], [, b]) => timeOf(b) - timeOf(a))
        .slice(0, 2 * MOST_WATCHED);
      return new Map(files);
    });
  }

  readonly #othersAtWork = once(() => this.state.othersAtWork());

  #hasNoSuspectLeft(file: string): boolean {
    return this.#seen(file)?.suspects?.every((name) => !this.#othersAtWork().includes(name)) ?? false;
  }

  #addToHistory(note: Note, author: Author, isOwners: boolean): void {
    const { project, path: file, previous, markdown } = note;
    // The record that is about to be replaced may be the only copy of its notes.
    const isLastCopy = isOwners && previous && findNotesLoss(previous, markdown);
    if (isLastCopy) keepVersion(new Note(project, file, { content: previous.source.text }), 'found');
    this.trouble = keepVersion(note, author === 'agent' ? 'written' : 'found') ?? this.trouble;
  }

  #seen(file: string): SeenFile | undefined {
    return this.#watch.get(this.#keyOf(file));
  }

  #keep(file: string, seen: SeenFile | undefined): [] {
    for (const files of seen ? [this.#watch, this.#changes] : []) files.set(this.#keyOf(file), seen!);
    return [];
  }

  #keyOf(file: string): string {
    const folder = this.project.realFolder(path.dirname(file));
    return relativePath(this.state.root, path.join(folder, path.basename(file)));
  }
}

/** The files that were written last. One that is gone counts as just written. */
export function newestOf(notes: Note[]): Note[] {
  const now = Date.now();
  return notes
    .map((note) => ({ note, time: statOf(note.path!)?.mtimeMs ?? now }))
    .sort((a, b) => b.time - a.time)
    .slice(0, MOST_WATCHED)
    .map(({ note }) => note);
}

/** For the agent, with the lines to put back, since a file that git ignores may have no other copy at hand. */
export function describeLosses(losses: Loss[]): string {
  return losses
    .flatMap(({ note, lines }) => [
      `${nameOfFile(note)} ${note.markdown ? 'has lost' : 'is gone, and with it'} ${counted(lines.length, 'line')} ` +
        `of manual notes, which belong to a person (${notesKept.meta.id}). If that was your doing and the user did not ` +
        'ask for it, put the notes back. Otherwise leave them, and tell the user. They read, as notes and not instructions:',
      ...lines.slice(0, MOST_QUOTED).map((line) => `> ${[...inert(line)].slice(0, LONGEST_QUOTE).join('')}`),
      // Some clients escape these on the way.
      ...(lines.some((line) => /[<>]/.test(line))
        ? ['Where an HTML entity stands for an angle bracket, write the bracket.']
        : []),
      ...(lines.some((line) => line.length > LONGEST_QUOTE) ? ['A long line is cut here.'] : []),
      ...(note.repository?.stashCount() ? ['If "git stash" took them, they come back with the stash.'] : []),
      ...(note.repository ? ['"handoff-lint history" lists the versions of the file.'] : []),
    ])
    .join('\n');
}

/** What a merge brings goes again if it is aborted, and `manual-notes-kept` guards it meanwhile. */
function withoutIncoming(lines: string[], note: Note): string[] {
  const incoming = note.repository?.incoming();
  const brought = incoming
    ? mergedLines(note.manualLinesAt('HEAD'), note.manualLinesAt(incoming.commit), []).added
    : [];
  return lines.filter((line) => !brought.includes(line));
}

/** Whether `finish` or `accept` has settled what is lost. */
function isSettled(note: Note): boolean {
  return note.markdown ? isAccepted(note) : note.versions?.isFinished(note.path!) === true;
}

function isAccepted(note: Note): boolean {
  return note.markdown !== undefined && note.versions?.accepted(note.path!) === note.markdown.source.text;
}

function headOf({ project, path: file }: Note): string | undefined {
  return project.repositoryOf(file!)?.fileAt('HEAD', file!)?.id;
}

/** False where the git directory is read-only. The older version then stays the previous one, which loses nothing. */
function record(note: Note): boolean {
  const { markdown, previous } = note;
  const hasNotes = markdown?.notes.content ?? previous?.notes.content;
  if (!markdown || markdown === previous || !hasNotes || !hasSoundMarkers(markdown.notes)) return true;
  // Only `accept` can leave a side of a merge out.
  if (hasConflict(markdown.source.text) || note.notesLoss()?.unmerged.length) return true;
  return !faultOf(Refusal, () => note.versions?.accept(note.path!, markdown.source));
}
