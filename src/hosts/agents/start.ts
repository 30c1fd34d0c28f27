import path from 'node:path';
import { digest, joinLines } from '../../base/text.ts';
import { isAbandoned } from '../../evidence/note-state.ts';
import { changedHandoffs } from '../../project/catalog/changed.ts';
import { Note } from '../../project/note.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import { findHandoffs } from '../../workflow/find-handoff.ts';
import { openVersion } from '../../workflow/history.ts';
import { handoverOf, QUOTED_NOTES, withoutNote } from '../../workflow/resume/handover.ts';
import { type HookContext, notesAt } from './context.ts';
import type { EventOf } from './events.ts';
import { type Author, describeLosses, type Loss, newestOf } from './notes-watch.ts';
import { type Answer, BEFORE_STOP, PREFIX } from './replies.ts';
import type { Session } from './state.ts';
import { snapshotOf } from './turn.ts';

/** What stands above the handover. Only a note that is given whole need not be read again. */
function prefaceFor(cause: NonNullable<Session['briefDue']>, isGiven: boolean): string {
  if (cause === 'compaction')
    return `handoff-lint repeats the project's handoff, since the conversation was compacted. ${QUOTED_NOTES} Go on with what the user asked for: work done since it was written is not in it.`;
  return `handoff-lint found a handoff from an earlier session. ${QUOTED_NOTES}${isGiven ? ' The note is given here, so do not read it again.' : ''} If the user wants to go on with this work, confirm the next step with them before you act.`;
}

export function atStart(hook: HookContext, { source, isSubagents }: EventOf<'start'>): Answer {
  const { client, state } = hook;
  // Compaction comes in the middle of the agent's turn.
  if (source === 'compact') return { context: briefFor(hook, 'compaction') };
  if (!isSubagents) {
    if (source !== 'resume') state.remember({ startedAt: undefined, hasReminded: false, gaps: undefined });
    beginTurn(hook, 'started', 'owner');
  }
  state.forgetOldSessions();
  // A resumed or forked conversation knows more than the notes do.
  if (source === 'resume' || source === 'fork') return {};
  if (source !== undefined && source === client.deafStart && state.remember({ briefDue: 'start' })) return {};
  return { context: briefFor(hook, 'start') };
}

export function atPrompt(hook: HookContext, { text, isFromSystem, isSubagents }: EventOf<'prompt'>): Answer {
  const { work } = hook.state.session;
  // A client may hand our refusal of a stop to the model as a prompt, though the turn goes on.
  if (isSubagents || text.includes(PREFIX + BEFORE_STOP)) return { context: dueBrief(hook) };
  // A turn that was interrupted had no stop.
  const author = isFromSystem || work === 'background' ? 'agent' : work === 'prompted' ? 'unknown' : 'owner';
  const losses = describeLosses(beginTurn(hook, 'prompted', author));
  return withDueBrief(hook, losses && PREFIX + losses);
}

export function withDueBrief(hook: HookContext, text: string | undefined): Answer {
  return { context: joinLines(text, dueBrief(hook, text)) };
}

/** The brief that the model lost where no event could carry it, in the room that `other` text leaves. */
function dueBrief(hook: HookContext, other = ''): string | undefined {
  const { briefDue } = hook.state.session;
  return briefDue && briefFor(hook, briefDue, other);
}

/** Empty where there is nothing to tell, or where `other` text leaves too little room. */
function briefFor(hook: HookContext, cause: NonNullable<Session['briefDue']>, other = ''): string {
  const { project, state, client } = hook;
  const { most, sizeOf } = client.room;
  if (sizeOf(other) > most / 2) return '';
  if (state.session.briefDue) state.remember({ briefDue: undefined });
  const own = cause === 'compaction' ? ownNote(hook) : undefined;
  const found = findHandoffs(project).filter(({ path }) => path !== own?.path);
  const [note, ...others] = own ? [own, ...found] : found;
  if (!note) return withoutNote(project);
  const replaced =
    own?.version && `Another session has replaced ${nameOfFile(own)} since. This is the version that you wrote.`;
  const isShort = note.config.isBriefShort;
  const preface = joinLines(prefaceFor(cause, !isShort && !isAbandoned(note)), replaced)!;
  const gaps = PREFIX + joinLines(...project.gaps().map(({ message }) => message));
  const room = { most: most - sizeOf(preface + other) - sizeOf(gaps), sizeOf };
  return `${preface}\n${handoverOf([note, ...others], { room, isShort })}`;
}

/** The note that this session wrote last: the file, or the kept version where another session has written that since. */
function ownNote({ project, state, watch }: HookContext): Note | undefined {
  const { file, text } = state.session.wrote ?? {};
  const note = typeof file === 'string' ? new Note(project, path.join(state.root, file)) : undefined;
  if (!note?.markdown) return undefined;
  const { name: writer = state.sessionName } = watch.writerOf(note);
  const versions =
    writer !== state.sessionName && digest(note.markdown.source.text) !== text ? note.versions : undefined;
  const version = versions && [...versions.find({ file: note.path })].find((it) => digest(it.text) === text);
  return openVersion(project, version) ?? note.openAs('found');
}

/** Takes the notes and git's refs as they are now. `author` has had the files since the last look. */
export function beginTurn(hook: HookContext, work: Session['work'], author: Author): Loss[] {
  const { project, state, watch } = hook;
  const { session } = state;
  const now = Date.now();
  const changed = newestOf(notesAt(hook, changedHandoffs(project, hook.onProblem) ?? []));
  const current =
    session.startedAt === undefined || watch.files.length === 0 ? findHandoffs(project).map((note) => note.path!) : [];
  const losses = watch.look(notesAt(hook, [...changed.map(({ path }) => path!), ...current, ...watch.files]), author);
  // Work that no stop has looked at stays part of the turn.
  const goesOn = author === 'agent' && session.work !== undefined;
  const turn = !goesOn && { turnStartedAt: now, ...snapshotOf(project.repositoryAt(project.cwd)) };
  state.remember({ work, startedAt: session.startedAt ?? now, hasBlocked: false, ...turn });
  return losses;
}
