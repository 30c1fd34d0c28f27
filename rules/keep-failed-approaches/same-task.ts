import type { Role } from '../../src/generated/annotations.ts';
import { words } from '../../src/language/languages.ts';
import { coverage, similarity, type Wording, wordingOf } from '../../src/language/similarity.ts';
import { plainText } from '../../src/markdown/sentences.ts';
import type { Document } from '../../src/read/document.ts';

/** The shares of words that make two goals one: each of the other, or the shorter of the longer. */
const REWORDED = 0.5;
const EXTENDED = 0.75;

/** Any two goals have these in common. */
const goalWords = words('similarity.goalWords');

/** Goes by the most telling thing that both versions state. With none, one file is taken to be about one task. */
export function isSameTask(previous: Document, document: Document): boolean {
  const both = (role: Role): [string, string] | undefined => {
    const [before, now] = [previous, document].map((it) => it.textOf(role));
    return before && now ? [plainText(before), plainText(now)] : undefined;
  };
  const issues = both('issue');
  if (issues) return issueKey(issues[0]) === issueKey(issues[1]);
  const tasks = both('task');
  if (tasks) return tasks[0] === tasks[1] || isAlike(subjectOf(tasks[0]), subjectOf(tasks[1]));
  const isClosed = document.parts.some(
    ({ shape, saysNone }) => saysNone && (shape.role === 'issue' || shape.role === 'task'),
  );
  if (isClosed && (previous.textOf('issue') ?? previous.textOf('task'))) return false;
  const branches = both('branch');
  if (branches && branches[0] !== branches[1]) return false;
  const [before, now] = [topicOf(previous), topicOf(document)];
  return before.weight === 0 || now.weight === 0 || isAlike(before, now);
}

/** `#57` and a URL that ends in 57 are one issue. */
function issueKey(issue: string): string {
  return /[#/](\d+)\/?$/.exec(issue)?.[1] ?? issue;
}

function subjectOf(goal: string): Wording {
  return wordingOf(goalWords.removeFrom(goal));
}

function isAlike(one: Wording, other: Wording): boolean {
  return similarity(one, other) >= REWORDED || Math.max(coverage(one, other), coverage(other, one)) >= EXTENDED;
}

/** What the title says beyond a date and the name of the format. */
function topicOf({ layout, markdown, format }: Document): Wording {
  const title = plainText(layout.title ? markdown.titleOf(layout.title) : '').replace(/\d+/g, ' ');
  const generic = Object.values(format.traits.title ?? {});
  return wordingOf(generic.reduce((text, name) => text.replaceAll(name.toLowerCase(), ' '), title));
}
