import { hasSuccessor, isCurrent } from '../../project/changes/past-notes.ts';
import type { Finding, RuleContext } from '../rule.ts';

/** Makes a rule's check from a comparison with the project of today, which a record of the past need not pass. */
export function whileCurrent(find: (context: RuleContext) => Finding[]): (context: RuleContext) => void {
  return (context) => {
    const { document, note, report } = context;
    if (document.format.traits.kind === 'memory' || !isCurrent(note)) return;
    const findings = find(context).filter(({ span }) => !document.isInEarlierEntry(span.start));
    if (findings.length > 0 && !hasSuccessor(note)) findings.forEach(report);
  };
}
