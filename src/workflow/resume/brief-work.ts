import type { Inspection } from '../../engine/inspection.ts';
import { stepListsIn } from '../../engine/related/step-lists.ts';
import type { Role } from '../../generated/annotations.ts';
import { excerpt, excerptsOf } from '../excerpts.ts';
import type { Phrases } from '../phrases.ts';
import { stepsWithStatus } from '../steps.ts';

export interface Work {
  issue: string | null;
  task: string | null;
  inProgress: string[];
  next: string[];
  blocked: string[];
  ruledOut: string[];
  /** The lists that are empty because the note says so, not because it is silent. */
  none: ('inProgress' | 'next')[];
}

export const NO_WORK: Work = { issue: null, task: null, inProgress: [], next: [], blocked: [], ruledOut: [], none: [] };

export function workOf(inspection: Inspection, phrases: Phrases): Work {
  const { document, subject, format } = inspection;
  const { markdown, layout } = document;
  const lists = subject.path === undefined ? [] : stepListsIn(subject.project, subject.folder);
  const own = format.withRole('step') ? inspection : lists.find((list) => list.subject.path === subject.path);
  const beside = lists.find((list) => list.format.traits.signs?.some((sign) => sign.beside === format.name));

  /** The note's own word comes first. Its list of steps speaks where it does not. */
  const itemsOf = (role: Role, status: string): string[] => {
    const items = [...excerptsOf(document, role), ...(own ? stepsWithStatus(own.document, status) : [])];
    return items.length === 0 && beside ? stepsWithStatus(beside.document, status) : items;
  };
  const unverified = excerptsOf(document, 'unverified').map((text) => phrases.say('unverified', { text }));
  const inProgress = [...itemsOf('in-progress', 'in-progress'), ...unverified];
  const next = itemsOf('next-action', 'pending');

  const hasSteps =
    own !== undefined && (own.document.withRole('step').length > 0 || (own.subject.markdown && own.document.isEmpty));
  const isAnswered = (role: Role): boolean =>
    Boolean(hasSteps) ||
    document.parts.some((part) => part.shape.role === role && (part.saysNone || part.children.length > 0));
  const none: Work['none'] = [];
  if (inProgress.length === 0 && isAnswered('in-progress')) none.push('inProgress');
  if (next.length === 0 && isAnswered('next-action')) none.push('next');

  const title = layout.title && excerpt(markdown.titleOf(layout.title));
  return {
    issue: excerptsOf(document, 'issue')[0] ?? null,
    task: excerptsOf(document, 'task')[0] ?? excerptsOf(document, 'summary')[0] ?? title ?? null,
    inProgress,
    next,
    blocked: itemsOf('blocked', 'blocked'),
    ruledOut: excerptsOf(document, 'ruled-out'),
    none,
  };
}
