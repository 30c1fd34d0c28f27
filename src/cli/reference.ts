// The reference text that `explain` prints and that docs/ is generated from.
import type { RuleExample, RuleMeta } from '../engine/rule.ts';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import { redact } from '../secrets/redact.ts';
import { inAnyLanguage, listed } from '../base/text.ts';
import type { Sign } from '../generated/annotations.ts';

export function describeRule(meta: RuleMeta): string {
  const traits = [
    meta.severity === 'error' ? 'An error' : 'A warning',
    meta.fixable && 'has a fix',
    meta.unsilenceable && 'no lint comment silences it',
  ];
  const options = Object.entries(meta.options ?? {}).map(([name, option]) => {
    const fallback = option.default === undefined ? '' : ` Default: ${JSON.stringify(option.default)}.`;
    return `- \`${name}\`: ${option.description ?? ''}${fallback}`;
  });
  return paragraphs(
    `## ${meta.id}`,
    `${meta.summary} ${traits.filter(Boolean).join('; ')}.`,
    meta.why,
    meta.cannotKnow && `**It cannot know** ${meta.cannotKnow}`,
    options.length > 0 && `Options:\n\n${options.join('\n')}`,
    ...(meta.examples ?? []).map(describeExample),
  );
}

function describeExample({ title, file, text, edits = [], options, findings }: RuleExample): string {
  const marked = (sign: string, text: string): string[] =>
    (text ? text.trimEnd().split('\n') : []).map((line) => `${sign} ${line}`.trimEnd());
  const changes = edits.flatMap(([from, to]) => [...marked('-', from), ...marked('+', to)]);
  const diff = [...marked(' ', text ?? ''), ...changes].join('\n');
  const setting = [text === undefined ? `examples/${file}` : file, options && `with \`${JSON.stringify(options)}\``]
    .filter(Boolean)
    .join(', ');
  return paragraphs(
    `${findings.length > 0 ? 'Bad' : 'Good'}: ${title}${setting && ` (${setting})`}`,
    diff && `\`\`\`\`diff\n${redact(diff)}\n\`\`\`\``,
  );
}

export function describeFormat(format: Format): string {
  const { schema, traits, root } = format;
  const facts = [
    traits.files && `File names: ${code(traits.files)}${traits.exclude ? `, but not ${code(traits.exclude)}` : ''}.`,
    traits.presetFiles && `Under its preset, also ${code(traits.presetFiles)}.`,
    traits.signs && `Recognised with no preset by ${traits.signs.map(describeSign).join(', or by ')}.`,
    schema['x-max-lines'] && `At most ${schema['x-max-lines']} lines.`,
    traits.loaded && `Only ${traits.loaded.lines} lines or ${traits.loaded.bytes} bytes are loaded.`,
    traits.lenient && 'Sections may stand in any order, and more than once.',
    traits.notesRequired && 'The notes block is required.',
    traits.exactHeadings && 'Each heading should start with `## ` and the name that is listed first.',
  ];
  return paragraphs(
    `## ${format.name}`,
    [schema.title && `${schema.title}.`, schema.description].filter(Boolean).join(' '),
    facts.filter(Boolean).join(' '),
    root.properties.flatMap((shape) => describeShape(shape, format, 0)).join('\n'),
  );
}

function describeSign({ fileName, text, headings, requiredSections, openingSections, notes, beside }: Sign): string {
  const conditions = [
    fileName && !beside && 'its name',
    beside && `its name, with a \`${beside}\` file beside it`,
    headings && `a heading ${code(headings)}`,
    text && `text that matches \`${text}\``,
    requiredSections && `${requiredSections} of its required sections`,
    openingSections && `its first ${openingSections} sections in order`,
    notes && 'the notes markers',
  ];
  return conditions.filter(Boolean).join(' and ');
}

function describeShape(shape: Shape, format: Format, depth: number): string[] {
  const { schema } = shape;
  const name = shape.from === 'section' ? format.headingOf(shape, format.language) : shape.nameIn(format.language);
  const others = new Set([...shape.names, ...inAnyLanguage(schema['x-weak-names'])].filter((other) => other !== name));
  const traits = [
    `\`${shape.key}\``,
    shape.isRequired ? 'required' : shape.isRecommended && 'recommended',
    shape.kind === 'array' && 'items',
    typeof schema.maxItems === 'number' && `${schema.maxItems} at most`,
    schema['x-max-lines'] && `${schema['x-max-lines']} lines at most`,
    schema['x-expected'] ?? shape.items?.schema['x-expected'],
    schema['x-tag'] && 'between tags',
    schema['x-advisory'] && 'another value is a warning',
    schema['x-none'] && 'may be None',
    schema['x-may-be-empty'] && 'may be empty',
    schema['x-any-required'] && 'needs one field that is not None',
  ];
  const description = schema.description
    ? ` ${schema.description.replace(/^./, (it) => it.toUpperCase()).replace(/\.?$/, '.')}`
    : '';
  const aliases = others.size > 0 ? ` Also: ${[...others].join(', ')}.` : '';
  const label = shape.names.length > 0 ? `**${name}**` : 'Its text';
  return [
    `${'  '.repeat(depth)}- ${label} (${traits.filter(Boolean).join('; ')}).${description}${aliases}`,
    ...(shape.items ?? shape).properties.flatMap((property) => describeShape(property, format, depth + 1)),
  ];
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function code(items: string[]): string {
  return listed(items, 'or', (item) => `\`${item}\``);
}
