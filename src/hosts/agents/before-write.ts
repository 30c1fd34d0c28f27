import path from 'node:path';
import notesKept from '../../../rules/manual-notes-kept.ts';
import noSecrets from '../../../rules/no-secrets.ts';
import { surplus } from '../../base/groups.ts';
import { quote } from '../../base/text.ts';
import { compareNotes, hasConflict, linesOf, manualLinesOf, rawNotes } from '../../markdown/compare-notes.ts';
import { MAX_FILE_BYTES } from '../../markdown/limits.ts';
import { findNotes, hasSoundMarkers, textInFailedMarkers } from '../../markdown/manual-notes.ts';
import { Source } from '../../markdown/source.ts';
import { readText } from '../../project/files.ts';
import { Note } from '../../project/note.ts';
import { labelMasks } from '../../secrets/redact.ts';
import type { Secret } from '../../secrets/scan.ts';
import { excerptsOf, nameOfFile } from '../../workflow/excerpts.ts';
import { type HookContext, writtenHandoffs } from './context.ts';
import type { EventOf } from './events.ts';
import { type Outcome, predictWrite } from './predict.ts';
import type { Answer } from './replies.ts';

/** Text past the linter's limit is still searched for secrets, up to a size that takes no more than seconds. */
const MOST_SEARCHED_MIB = 4;
const MOST_SECRETS_NAMED = 5;

/** Blocks a write that adds a secret or changes the notes. Other faults pass, so that a file can be built up in steps. */
export function beforeWrite(hook: HookContext, event: EventOf<'before-write'>): Answer {
  const { project, watch } = hook;
  const reasons: string[] = [];
  for (const { given, file } of writtenHandoffs(project, event)) {
    const onDisk = new Note(project, file);
    const outcome = predictWrite(event.changes, given, (path) => readText(path === given ? file : path));
    const versions =
      outcome.kind === 'written' ? [onDisk, new Note(project, file, { content: outcome.text })] : [onDisk];
    if (!versions.some((version) => version.openAs('found')?.format)) continue;
    watch.look([onDisk], watch.author);
    const found = objections(onDisk, outcome, [...watch.lostFrom(file), ...(onDisk.notesLoss()?.lost ?? [])]);
    if (event.changes.some((it) => it.type === 'write' && it.path === given)) found.push(...overAnothers(hook, onDisk));
    reasons.push(...found.map((objection) => `${nameOfFile(onDisk)}: ${objection}`));
  }
  return reasons.length > 0 ? { refusal: `nothing was written.\n${reasons.join('\n')}` } : {};
}

/** Refuses once to replace a whole note that another session wrote after this one began. */
function overAnothers({ state, watch }: HookContext, note: Note): string[] {
  const { name, time = 0 } = watch.writerOf(note);
  const { startedAt = Infinity, warnedOf } = state.session;
  if (!note.markdown || name === state.sessionName || time <= startedAt || warnedOf === time) return [];
  if (!state.remember({ warnedOf: time })) return [];
  const [task] = excerptsOf(note.document, 'task');
  const own = path.basename(note.path!).replace(/(?:-.*)?(\.\w+)$/, '-TOPIC$1');
  const other = /^(?:CONTINUE|HANDOFF)/i.test(own) ? own : 'HANDOFF-TOPIC.md';
  return [
    `Another session has written this file since yours began${task ? `, for the task ${quote(task)}` : ''}. Read it and ` +
      `merge your work into it, or write a note of your own as ${other}. To replace it all the same, write again.`,
  ];
}

function objections({ path, config }: Note, outcome: Outcome, lost: string[]): string[] {
  const text = outcome.kind === 'written' ? outcome.text : outcome.kind === 'unknown' ? outcome.inserted : '';
  if (Buffer.byteLength(text) > MOST_SEARCHED_MIB * MAX_FILE_BYTES) {
    return [`The text is over ${MOST_SEARCHED_MIB} MiB, too much to search for secrets. Move logs to another file.`];
  }
  const before = new Source(readText(path!) ?? '', config.allowedSecrets);
  const after = new Source(text, config.allowedSecrets);

  const found: string[] = [];
  for (const secret of config.isError(noSecrets.meta) ? addedSecrets(before, after).slice(0, MOST_SECRETS_NAMED) : []) {
    const where = `line ${after.point(secret.start).line} of the ${outcome.kind === 'unknown' ? 'inserted' : 'new'} text`;
    found.push(
      `The write adds a secret (${secret.kind}) on ${where}. Leave the value out and say where it is kept, ` +
        `such as the name of a variable. (${noSecrets.meta.id})`,
    );
  }
  const losesNotes =
    outcome.kind === 'unknown' ? quotesNotes(before, outcome.removed) : changesNotes(before, after, lost);
  if (losesNotes && config.isError(notesKept.meta)) {
    const problem =
      outcome.kind === 'absent'
        ? 'The file holds manual notes, which belong to a person. Ask the user to delete or move it.'
        : 'The write changes the manual notes, which belong to a person. Read the file again and keep the block ' +
          'between the notes markers exactly as it is there. If it should change, ask the user to edit it.';
    found.push(`${problem} (${notesKept.meta.id})`);
  }
  return found;
}

/** An agent may redact a secret, put back the `lost` lines, and mend broken markers. */
function changesNotes(before: Source, after: Source, lost: string[]): boolean {
  const old = findNotes(before.text);
  const lines = old.markers.length > 0 ? manualLinesOf(before) : linesOf(textInFailedMarkers(before.text));
  if (!old.content || !hasSoundMarkers(old)) return compareNotes(lines, after, true).lost.length > 0;
  const change = compareNotes(lines, after);
  if (change.lost.length > 0 || change.added.some((line) => !lost.map(labelMasks).includes(line))) return true;
  if (hasConflict(before.slice(old.content))) return false;
  const [was, is] = [before, after].map((source) => rawNotes({ source })?.replace(/\r\n?/g, '\n'));
  // Not even a space may change.
  return lines.length > 0 && change.added.length + change.redacted.length === 0 && was !== is;
}

/** A secret that is already there does not block the edits that leave it be, but one more copy of it does. */
function addedSecrets(before: Source, after: Source): Secret[] {
  const valueOf = (source: Source, secret: Secret): string => source.rawSlice(secret).replaceAll('\r', '');
  const known = before.secrets.map((secret) => valueOf(before, secret));
  return surplus(after.secrets, (secret) => valueOf(after, secret), known);
}

const PIECE_LENGTH = 5;

/** Whether a line that an edit removes is more like the notes than like the rest, whatever its marks and spacing. */
function quotesNotes(source: Source, removed: string): boolean {
  const { hidden } = findNotes(source.text);
  if (!hidden) return false;
  const notes = lettersOf(source.rawSlice(hidden));
  const rest = lettersOf(source.text.slice(0, hidden.start) + source.text.slice(hidden.end));
  const [inNotes, inRest] = [new Set(piecesOf(notes)), new Set(piecesOf(rest))];
  return linesOf(removed).some((line) => {
    const letters = lettersOf(line);
    if (letters.length < PIECE_LENGTH) return notes.includes(letters) && !rest.includes(letters);
    const pieces = piecesOf(letters);
    const shared = (known: Set<string>): number => pieces.filter((piece) => known.has(piece)).length;
    return shared(inNotes) > Math.max(shared(inRest), pieces.length / 2);
  });
}

function lettersOf(text: string): string {
  const plain = text.normalize('NFKC').toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]+/gu, '');
}

function piecesOf(letters: string): string[] {
  return Array.from({ length: letters.length - PIECE_LENGTH + 1 }, (_, at) => letters.slice(at, at + PIECE_LENGTH));
}
