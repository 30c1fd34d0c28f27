import { Refusal, refusalOf } from '../../base/errors.ts';
import { compareNotes, findNotesLoss, linesOf, rawNotes } from '../../markdown/compare-notes.ts';
import { orUnreadable, Unreadable } from '../../markdown/limits.ts';
import { hasSoundMarkers, textInFailedMarkers } from '../../markdown/manual-notes.ts';
import { Markdown } from '../../markdown/markdown.ts';
import { inspect, Inspection } from '../../project/catalog/inspection.ts';
import { withLock } from '../../project/lock.ts';
import { Subject } from '../../project/subject.ts';
import { replaceFile, requireUnmasked } from '../../project/write.ts';
import { Document } from '../../read/document.ts';
import { labelMasks, MASK } from '../../secrets/redact.ts';
import { holderOfNotes, noteForBranch } from '../branch-note.ts';
import { keepFound, keepSaved, ownerOf, versionsOf } from '../history.ts';
import { type Linted, lintInspection } from '../lint.ts';
import { type Candidate, candidateText, requireFormat } from './candidate.ts';
import { describeDropped } from './dropped.ts';
import { silencedGaps } from './silenced.ts';
import { withOldNotes } from './splice.ts';
import { isBlank, requireSoundMarkers, type Target } from './target.ts';

/** The file that a save would write, with its findings. */
export interface SavePlan extends Linted {
  target: Target;
  /** Why it may not be written. */
  refusal?: string;
  notices: string[];
}

/** Writes nothing. Throws a Refusal where there is not even a result to check. */
export function planSave(target: Target, given: Candidate, language?: string): SavePlan {
  const { subject } = target;
  const prepared = orUnreadable(() => {
    const written = candidateText(given, target, language);
    return { ...written, markdown: new Markdown(written.text, subject.config.allowedSecrets) };
  });
  if (prepared instanceof Unreadable) throw new Refusal(`The candidate: ${prepared.message}. ${prepared.hint}`);
  const { markdown: candidate } = prepared;
  requireSoundMarkers(candidate, 'the candidate');

  const restored = notesToRestore(target, candidate);
  const old = restored ?? target.old;
  const withContent = (text: string): Subject => new Subject(subject.project, subject.path, text, old ?? null);
  const format = prepared.format ?? requireFormat(withContent(prepared.text));
  const result = withContent(old ? withOldNotes(new Document(candidate, format), old) : prepared.text);
  const inspection = new Inspection(result, format);
  const messages = lintInspection(inspection);
  const notices = restored
    ? ['The target was missing or empty, so the notes are those of its previous version.']
    : noticesOf(candidate, old);
  const plan = { target, inspection, messages, notices: [...notices, ...droppedFrom(target, inspection)] };
  return { ...plan, refusal: findRefusal(plan, prepared.holdsSecret || candidate.source.secrets.length > 0) };
}

/** Deleting or emptying the target, as a redirect does, is no way to be rid of its notes. */
function notesToRestore(target: Target, candidate: Markdown): Markdown | undefined {
  if (!isBlank(target)) return undefined;
  const previous = holderOfNotes(target.subject);
  if (!previous || !hasSoundMarkers(previous.notes) || !findNotesLoss(previous, candidate)) return undefined;
  const { text } = previous.source;
  return text.includes(MASK) ? new Markdown(labelMasks(text)) : previous;
}

/** Compared with this branch's own version, since what another branch's note has is not this one's to keep. */
function droppedFrom({ subject, old }: Target, { document }: Inspection): string[] {
  const onDisk = old && inspect(subject, 'named');
  const note = onDisk && noteForBranch(onDisk);
  const dropped = note ? describeDropped(note.document, document) : [];
  const history = dropped.length > 0 && note === onDisk ? versionsOf(subject) : undefined;
  const owner = history && ownerOf(subject, history);
  const isAnother = owner && owner !== history.branch;
  return isAnother ? [...dropped, `That was the note of branch ${owner}, which keeps it in the history.`] : dropped;
}

function noticesOf(candidate: Markdown, old: Markdown | undefined): string[] {
  const isReplaced = old?.notes.content && findNotesLoss(candidate, old);
  return isReplaced ? ["The candidate's notes were not used: the target's are kept as they are."] : [];
}

function findRefusal({ target, inspection, messages }: SavePlan, candidateHoldsSecret: boolean): string | undefined {
  const { markdown } = inspection.document;
  const { old, subject } = target;
  // A config may turn the rule off, but a secret that it only warns of is still not written.
  if (subject.config.rules.get('no-secrets')?.severity !== 'off') {
    if (candidateHoldsSecret) return 'The candidate holds a secret';
    if (markdown.source.secrets.length > 0) return "The target's notes hold a secret, which their owner must take out";
  }
  if (messages.some(({ severity }) => severity === 'error')) return 'The result has errors';
  const gaps = silencedGaps(inspection, target);
  if (gaps.length > 0) {
    return `Comments such as "lint disable" hide that the result is not filled in (${gaps.join(', ')}). Fill it in: "lint ignore" excuses a few lines at most`;
  }
  requireUnmasked(subject.path!, markdown.source.raw);
  if (!old) return undefined;
  if (old.notes.content && rawNotes(markdown) !== rawNotes(old)) {
    return "The target's notes have no place in the candidate. Close its open code block, or give it the notes markers";
  }
  const drops = (text = ''): boolean => compareNotes(linesOf(text), markdown.source, true).lost.length > 0;
  if (!old.notes.content && drops(textInFailedMarkers(old.source.text))) {
    return "The target's notes markers are broken, and the text between them would be lost. Put each on a line of its own, outside code";
  }
  if (drops(new Document(old, inspection.format).textOf('notes'))) {
    return 'The target has text under its notes heading that is outside the markers, and would be lost. Move it between them';
  }
  return undefined;
}

/** Replaces the target, and records the result as the previous version. Returns what the user should know. */
export async function carryOut({ target, inspection }: SavePlan): Promise<string[]> {
  const { subject, old } = target;
  const { markdown } = inspection.document;
  const { source } = markdown;
  const file = subject.path!;
  const earlier = subject.previous;
  return withLock(file, () => {
    const before = old && keepFound(subject);
    replaceFile(file, source.raw, old && Buffer.from(subject.content!));
    const problems = [keepSaved(inspection.subject) ?? before ?? []].flat();
    // The record may be the only copy of what an earlier rewrite dropped.
    if (findNotesLoss(earlier, isBlank(target) ? markdown : old)?.isRewrite) {
      return [
        ...problems,
        'The notes had lost lines before this save. Restore them or, if that was your edit, run "handoff-lint accept".',
      ];
    }
    const refusal = refusalOf(() => subject.project.versionsAt(subject.folder)?.accept(file, source));
    return refusal ? [...problems, `The saved version was not recorded. ${refusal}`] : problems;
  });
}
