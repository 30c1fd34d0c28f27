import type { Rule } from '../src/engine/rule.ts';
import fieldValues from './field-values.ts';
import fileLocation from './file-location.ts';
import gitState from './git-state.ts';
import headingSpelling from './heading-spelling.ts';
import keepFailedApproaches from './keep-failed-approaches/index.ts';
import lessonPromotion from './lesson-promotion.ts';
import lessonUpkeep from './lesson-upkeep.ts';
import loadLimit from './load-limit.ts';
import manualNotesEdited from './manual-notes-edited.ts';
import manualNotesKept from './manual-notes-kept.ts';
import manualNotesMarkers from './manual-notes-markers.ts';
import maxLines from './max-lines.ts';
import noBrokenLinks from './no-broken-links.ts';
import noChatText from './no-chat-text.ts';
import noConflictMarkers from './no-conflict-markers.ts';
import noConflictingResults from './no-conflicting-results.ts';
import noCutOffText from './no-cut-off-text.ts';
import noDeadCommands from './no-dead-commands/index.ts';
import noDeadLines from './no-dead-lines.ts';
import noDeadPaths from './no-dead-paths.ts';
import noDeadReferences from './no-dead-references.ts';
import noDeadRefs from './no-dead-refs.ts';
import noDeadSymbols from './no-dead-symbols.ts';
import noDoneSteps from './no-done-steps/index.ts';
import noDuplicateIds from './no-duplicate-ids.ts';
import noDuplicateSections from './no-duplicate-sections.ts';
import noElidedText from './no-elided-text.ts';
import noEmptySections from './no-empty-sections.ts';
import noFalsePass from './no-false-pass.ts';
import noForbiddenTerms from './no-forbidden-terms.ts';
import noFutureDates from './no-future-dates.ts';
import noGarbledText from './no-garbled-text.ts';
import noHiddenText from './no-hidden-text.ts';
import noOrphanTopics from './no-orphan-topics.ts';
import noPlaceholders from './no-placeholders.ts';
import noRejectedRetry from './no-rejected-retry/index.ts';
import noSecrets from './no-secrets.ts';
import noStalePass from './no-stale-pass.ts';
import noToolCallTags from './no-tool-call-tags.ts';
import noUnreachablePointers from './no-unreachable-pointers.ts';
import noVagueSteps from './no-vague-steps.ts';
import pushedWork from './pushed-work.ts';
import recommendedFields from './recommended-fields.ts';
import recommendedValues from './recommended-values.ts';
import requiredFields from './required-fields.ts';
import requiredMarkers from './required-markers.ts';
import requiredSections from './required-sections.ts';
import sectionOrder from './section-order.ts';
import taskIndex from './task-index.ts';
import todolistSync from './todolist-sync.ts';
import uncommittedWork from './uncommitted-work.ts';
import unreadable from './unreadable.ts';
import verifiedNeedsEvidence from './verified-needs-evidence.ts';

/** In the order of the reference. */
export const rulesByPurpose: Record<string, Rule[]> = {
  'Secrets and safety': [unreadable, fileLocation, noSecrets, noHiddenText, noForbiddenTerms],
  'Manual notes': [manualNotesMarkers, manualNotesKept, manualNotesEdited],
  Sections: [requiredSections, sectionOrder, noDuplicateSections, noEmptySections, headingSpelling, requiredMarkers],
  'Fields and length': [requiredFields, fieldValues, recommendedFields, recommendedValues, maxLines, loadLimit],
  'Writes that went wrong': [noConflictMarkers, noToolCallTags, noCutOffText, noGarbledText, noChatText],
  'What the reader is not told': [noPlaceholders, noElidedText, noUnreachablePointers, noVagueSteps],
  'Claims about git and time': [gitState, uncommittedWork, pushedWork, noDeadRefs, noFutureDates],
  'Claims about the code': [noDeadPaths, noBrokenLinks, noDeadLines, noDeadSymbols, noDeadCommands, noDoneSteps],
  'Claims about checks': [verifiedNeedsEvidence, noConflictingResults, noFalsePass, noStalePass],
  'Failed approaches': [keepFailedApproaches, noRejectedRetry],
  'Plans and task lists': [todolistSync, taskIndex, noDeadReferences],
  Memory: [noDuplicateIds, noOrphanTopics, lessonPromotion, lessonUpkeep],
};

export const rules: Rule[] = Object.values(rulesByPurpose).flat();
