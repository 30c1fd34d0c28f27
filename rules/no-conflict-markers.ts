import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';

const REASON = '  - Reason: The proxy rejects larger requests.';
const conflict = (ours: string, theirs: string): string =>
  [`${'<'.repeat(7)} HEAD`, ours, '='.repeat(7), theirs, `${'>'.repeat(7)} main`].join('\n');

const LEFT_IN = 'A merge conflict is left in';
/** Also as a formatter leaves them: indented, as a heading, or as seven quotes. A banner has marks on both sides. */
const MARKER = /(?<=^ {0,12}(?:#{1,2} )?)(?:<{7}(?: [^<>\n]*)?|(?:>{7}|(?:> ){6}>)(?: [^<>\n]*)?)$/gm;
/** What git writes after the last marker: a branch, a commit and its note, or the name of a stash. */
const THEIRS = /^[> ]+ (?:[a-z\d][\w./@:-]*|[\da-f]{7,} \(.*|parent of .*|Stashed changes|HEAD|REPLACE) *$/;

export default defineRule(
  {
    id: 'no-conflict-markers',
    severity: 'error',
    summary: 'No merge conflict is left in.',
    why: 'The file then holds two versions, and the reader cannot tell which is true. A marker in a code block is a sample.',
    examples: [
      CONTINUE.bad('a conflict', '38:1-38:13', [
        'Chunks are 8 MB.\n' + REASON,
        `Chunks are 8 MB.\n${REASON}\n\n## Log\n\n${conflict('Monday.', 'Tuesday.')}`,
      ]),
      CONTINUE.good('a sample', [REASON, `${REASON}\n\n## Log\n\n~~~\n${conflict('a', 'b')}\n~~~`]),
    ],
  },
  ({ document: { markdown }, report }) => {
    const { source, notes } = markdown;
    // No parser sees the manual notes.
    const inNotes = notes.hidden && /^(?:<{7}|>{7}) [^\s<>][^<>\n]*$/m.exec(source.slice(notes.hidden));
    if (inNotes) {
      const start = notes.hidden!.start + inNotes.index;
      const hint = "Keep both sides' lines, and remove the marker lines.";
      report({ span: source.lineAt(start), message: `${LEFT_IN} the manual notes`, hint });
    }
    if (!/<{7}|>{7}|(?:> ){6}>/.test(markdown.text)) return;
    const markers = markdown.findInProse(MARKER);
    for (const [index, { start, end }] of markers.entries()) {
      const text = markdown.slice({ start, end });
      const [before, after] = [index - 1, index + 1].map((at) => markdown.text[markers[at]?.start ?? -1]);
      // One finding for a pair. A lone marker needs its label to be more than an ornament.
      if (text[0] === '<' ? after !== '>' && !/\w/.test(text) : before === '<' || !THEIRS.test(text)) continue;
      const hint = 'Keep what is true now from both sides, and remove the marker lines.';
      report({ span: { start, end }, message: LEFT_IN, hint });
    }
  },
);
