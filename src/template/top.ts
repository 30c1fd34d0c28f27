// What stands above a template's first section: its front matter, title and fields.
import { type Entry, newEntry } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { plainText } from '../read/template-text.ts';
import { MASK as SECRET_MASK } from '../secrets/redact.ts';
import { readBody } from './body.ts';
import { fieldForm, type Form, withoutRepeats } from './form.ts';
import { isLabel } from './labels.ts';
import type { Template } from './template.ts';
import { words } from '../language/languages.ts';

/** Read line by line, since slots seldom make valid YAML. A key that holds nested keys is left out. */
export function frontMatterLines({ frontMatter, text }: Markdown): Entry[] {
  const lines = [...text.slice(0, frontMatter?.span.end ?? 0).matchAll(/^.+/gm)];
  return lines
    .filter(([line], index) => /^[^\s#-]/.test(line) && !/^ +[^\s-][^:]*:/.test(lines[index + 1]?.[0] ?? ''))
    .map(({ index, 0: line }) => newEntry('line', { start: index, end: index + line.split(' # ')[0]!.length }));
}

/** The fields at the top, and in a template with no sections its list or table too. */
export function readTop(preamble: Entry[], template: Template, hasSections: boolean): Form[] {
  const keys = frontMatterLines(template.markdown).flatMap((line) => readKey(template.textOf(line), template) ?? []);
  const body = readBody(preamble, template);
  if (!hasSections)
    return withoutRepeats([...keys, ...(body.layout ? [{ ...body, label: '', from: 'text' } as const] : body.parts)]);
  // Above sections, a table of one row holds the note's own fields.
  const isRow =
    body.layout === 'table' && preamble.some(({ kind, children }) => kind === 'table' && children.length === 2);
  const fields = isRow ? body.parts : body.layout ? [] : body.parts.filter(({ from }) => from === 'field');
  return withoutRepeats([...keys, ...fields.map((it): Form => ({ ...it, from: 'field' }))]);
}

function readKey(line: string, template: Template): Form | undefined {
  const [, label = '', written = ''] = /^([^:]*):(.*)$/.exec(line) ?? [];
  if (!isLabel(label, template)) return undefined;
  const value = written.trim().replace(/^(["'])(.*)\1$/, '$2');
  // A key with a value of its own may describe the template, as in a skill or an issue form.
  const isOptional = !template.isOpen(value) || /^(?:\[\]|""|'')$/.test(written.trim());
  return {
    ...fieldForm({ label, value: /^(?:\[\]|[|>][+-]?)$/.test(value) ? '' : value }),
    isOptional,
    inFrontMatter: true,
  };
}

/** The title of a copy, which is no longer a template. */
export function titleOf(heading: Entry | undefined, template: Template): string {
  const text = plainText(template.textOf(heading?.children[0]));
  if (text.includes(SECRET_MASK)) return '';
  return words('templates.template')
    .split(text)
    .join('')
    .replace(/\(\)|（）/, '')
    .replace(/^[\s:：—–-]+|[\s:：—–-]+$/g, '')
    .replace(/ +/g, ' ');
}
