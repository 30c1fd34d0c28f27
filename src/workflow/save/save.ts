import { faultOf, Refusal } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { compareNotes, findNotesLoss, linesOf, rawNotes } from '../../markdown/compare-notes.ts';
import { orUnreadable, Unreadable } from '../../markdown/limits.ts';
import { hasSoundMarkers, textInFailedMarkers } from '../../markdown/manual-notes.ts';
import { Markdown } from '../../markdown/markdown.ts';
import { withLock } from '../../project/lock.ts';
import { Note } from '../../project/note.ts';
import { replaceFile, requireUnmasked } from '../../project/write.ts';
import { Document } from '../../read/document.ts';
import { labelMasks, MASK } from '../../secrets/redact.ts';
import { branchOf, holderOfNotes, keepVersion, merged, noteForBranch } from '../history.ts';
import { type Linted, lintNote } from '../lint.ts';
import { type Candidate, candidateText, requireFormat, withOldNotes } from './candidate.ts';
import { describeDropped } from './dropped.ts';
import { requireSoundMarkers } from './target.ts';
import { describeWreck, silencedGaps } from './unfit.ts';
import { updated } from './update.ts';

/** The file that a save would write, with its findings. */
export interface SavePlan extends Linted {
  /** As it was when the save began. It has no `markdown` if there was no file. */
  target: Note;
  /** Why it may not be written. */
  refusal?: string;
  notices: string[];
}

/** Writes nothing. Throws a Refusal where there is not even a result to check. */
export function planSave(target: Note, given: Candidate, language?: string, isUpdate = false): SavePlan {
  const prepared = orUnreadable(() => {
    const whole = candidateText(given, target, language);
    const written = isUpdate ? updated(target, whole, language) : whole;
    return { ...written, markdown: new Markdown(written.text, target.config.allowedSecrets) };
  });
  if (prepared instanceof Unreadable) throw new Refusal(`The candidate: ${prepared.message}. ${prepared.hint}`);
  const { markdown: candidate } = prepared;
  requireSoundMarkers(candidate, 'the candidate');
  const restored = notesToRestore(target, candidate);
  const old = restored ?? merged(target);
  const withContent = (content: string): Note =>
    new Note(target.project, target.path, { content, previous: old ?? null });
  const format = prepared.format ?? requireFormat(withContent(prepared.text));
  const asGiven = once(() => new Document(candidate, format));
  const note = withContent(old ? withOldNotes(asGiven(), old) : prepared.text).in(format);
  const notices = droppedFrom(target, note);
  if (restored) notices.unshift('The target was missing or empty, so the notes are those of its previous version.');
  else if (old?.notes.content && findNotesLoss(candidate, old))
    notices.unshift("The candidate's notes were not used: the target's are kept as they are.");
  const plan = { target, note, messages: lintNote(note), notices };
  const refusal = findRefusal(plan, prepared.holdsSecret || candidate.source.secrets.length > 0);
  const replaced = target.markdown?.text.trim() ? target.markdown : undefined;
  return { ...plan, refusal: refusal ?? (replaced && describeWreck(asGiven(), replaced)) };
}

/** Deleting or emptying the target, as a redirect does, is no way to be rid of its notes. */
function notesToRestore(target: Note, candidate: Markdown): Markdown | undefined {
  const holder = target.markdown?.source.text.trim() ? undefined : (holderOfNotes(target) ?? target.previous);
  if (!holder || !hasSoundMarkers(holder.notes) || !findNotesLoss(holder, candidate)) return undefined;
  return holder.source.text.includes(MASK) ? new Markdown(labelMasks(holder.source.text)) : holder;
}

/** Compared with this branch's own version, since what another branch's note has is not this one's to keep. */
function droppedFrom(target: Note, { document }: Note): string[] {
  const own = target.markdown && noteForBranch(target);
  const dropped = own ? describeDropped(own.document, document) : [];
  const branch = dropped.length > 0 && own === target && target.versions && branchOf(target);
  const isAnother = branch && branch !== target.versions.branch;
  return isAnother ? [...dropped, `That was the note of branch ${branch}, which keeps it in the history.`] : dropped;
}

function findRefusal({ target, note, messages }: SavePlan, candidateHoldsSecret: boolean): string | undefined {
  const { markdown } = note.document;
  const old = merged(target);
  // A config may turn the rule off, but a secret that it only warns of is still not written.
  const holdsSecret = !note.config.isOff('no-secrets') && (candidateHoldsSecret || markdown.source.secrets.length > 0);
  const gaps = silencedGaps(note, target);
  const drops = (text = ''): boolean => compareNotes(linesOf(text), markdown.source, true).lost.length > 0;
  const reasons = [
    holdsSecret &&
      (candidateHoldsSecret
        ? 'The candidate holds a secret'
        : "The target's notes hold a secret, which their owner must take out"),
    messages.some(({ severity, ruleId }) => severity === 'error' && !(holdsSecret && ruleId === 'no-secrets')) &&
      'The result has errors',
    gaps.length > 0 &&
      `Comments such as "lint disable" hide that the result is not filled in (${gaps.join(', ')}). Fill it in: "lint ignore" excuses a few lines at most`,
    old?.notes.content &&
      rawNotes(markdown) !== rawNotes(old) &&
      "The target's notes have no place in the candidate. Close its open code block, or give it the notes markers",
    old &&
      !old.notes.content &&
      drops(textInFailedMarkers(old.source.text)) &&
      "The target's notes markers are broken, and the text between them would be lost. Put each on a line of its own, outside code",
    old &&
      drops(new Document(old, note.format).textOf('notes')) &&
      'The target has text under its notes heading that is outside the markers, and would be lost. Move it between them',
  ].filter(Boolean);
  if (reasons.length === 0) requireUnmasked(note.path!, markdown.source.raw);
  return reasons.join('. ') || undefined;
}

/** Replaces the target, and records the result as the previous version. Returns what the user should know. */
export async function carryOut({ target, note }: SavePlan): Promise<string[]> {
  const { markdown: old, previous } = target;
  const { markdown } = note.document;
  const file = note.path!;
  return withLock(file, () => {
    const before = keepVersion(target, 'found');
    replaceFile(file, markdown.source.raw, old && target.bytes);
    const problems = [keepVersion(note, 'saved') ?? before ?? []].flat();
    // The record may be the only copy of what an earlier rewrite dropped.
    if (findNotesLoss(previous, old?.source.text.trim() ? old : markdown)?.isRewrite) {
      const advice = 'Restore them or, if that was your edit, run "handoff-lint accept".';
      return [...problems, `The notes had lost lines before this save. ${advice}`];
    }
    const refusal = faultOf(Refusal, () => note.versions?.accept(file, markdown.source));
    return refusal ? [...problems, `The saved version was not recorded. ${refusal}`] : problems;
  });
}
