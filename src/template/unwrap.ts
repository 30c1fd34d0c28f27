import type { Entry } from '../markdown/entries.ts';
import { hasContent } from '../markdown/entry-text.ts';
import { Markdown } from '../markdown/markdown.ts';
import { readFields } from './labels.ts';
import { isStandIn, Template } from './template.ts';

const MARKDOWN_BLOCK = /^(?:markdown|md|text|txt|)$/i;
const MOST_BLOCKS = 50;

/** A skill or a guide often holds its template in a code block. Of several, the one with the most to fill in counts. */
export function unwrap(markdown: Markdown): { template: Template; blockLine?: number } {
  const outer = new Template(markdown);
  const shown = markdown.outline.filter((entry) => hasContent(entry, markdown.text));
  const isWrapper = shown.length === 1 && shown[0]!.kind === 'code';
  const [best] = markdown.codeBlocks
    .filter(({ lang, value }) => MARKDOWN_BLOCK.test(lang ?? '') && (isWrapper || /^#{1,6} /m.test(value)))
    .slice(0, MOST_BLOCKS)
    .map((block) => {
      const template = new Template(new Markdown(block.value));
      const { headings } = template.markdown;
      // Headings alone make a template too, where the block is said to be Markdown.
      const weight = countOpenings(template) + (/^m/i.test(block.lang ?? '') ? headings.length : 0);
      return { template, blockLine: block.position!.start.line, weight: headings.length > 1 ? weight : 0 };
    })
    .sort((a, b) => b.weight - a.weight);
  return best && (isWrapper || best.weight > countOpenings(outer)) ? best : { template: outer };
}

/** The lines that are a slot or a field to fill in, and the headings with nothing under them. */
function countOpenings(template: Template): number {
  const { outline, headings, text } = template.markdown;
  const isOpening = (line: Entry): boolean => {
    const own = template.textOf(line);
    const [field] = readFields(own, template);
    const value = field?.value ?? own;
    // A plain line that ends in a colon introduces something, and is no blank field.
    const isIntroduction = field && !own.startsWith('*') && text[line.start - 1] === '\n';
    return value === ''
      ? !isIntroduction
      : template.slotsIn(value)[0]?.start === 0 || (field !== undefined && isStandIn(value));
  };
  const bare = headings.filter(({ children }) => !children.slice(1).some((entry) => hasContent(entry, text)));
  return template.linesOf(outline).filter(isOpening).length + bare.length;
}
