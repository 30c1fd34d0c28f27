// The files of examples/ that most rules show their cases in.
import type { RuleExample } from './rule.ts';

/** A replacement in the file's text, or how the project around it is laid out. */
type Change = [from: string, to: string] | Omit<RuleExample, 'title' | 'findings'>;

function casesIn(file: string) {
  /** `places` has the range of each finding, with spaces between. */
  const bad = (title: string, places: string, ...changes: Change[]): RuleExample => ({
    title,
    file,
    edits: changes.filter((it) => Array.isArray(it)),
    findings: places.match(/\S+/g) ?? [],
    ...changes.find((it) => !Array.isArray(it)),
  });
  return { bad, good: (title: string, ...changes: Change[]) => bad(title, '', ...changes) };
}

export const CONTINUE = casesIn('save-progress/CONTINUE.md');
export const BRIDGE = casesIn('handoff-bridge/HANDOFF.md');
export const FREEFORM = casesIn('freeform/HANDOFF.md');
export const KNOW_HOW = casesIn('skill-memory/changelog-writer-know-how.md');
export const PLAN = casesIn('planning-with-files/task_plan.md');
export const MEMORY_INDEX = casesIn('claude-memory/.claude/memory/MEMORY.md');
export const LEARNINGS = casesIn('learnings/.learnings/LEARNINGS.md');

/** Lines of CONTINUE. */
export const A_REASON = 'The proxy rejects larger requests.';
export const A_STEP = 'Explain resuming in `docs/upload.md`.';
