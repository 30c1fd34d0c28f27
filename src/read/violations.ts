// Where a document breaks its schema, and the sentences that say so.
import type { ErrorObject } from 'ajv';
import { partition } from '../base/groups.ts';
import { oncePerObject } from '../base/memo.ts';
import { counted, quote, type Span } from '../base/text.ts';
import { readDate } from '../schema/dates.ts';
import { expectation } from '../schema/errors.ts';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import type { Document } from './document.ts';
import type { Part } from './parts.ts';

/** A property that its object lacks. `blank` is its part, where the name is written with no value. */
export interface Missing {
  shape: Shape;
  parent: Part;
  blank: Part | undefined;
}

/** ajv's errors, at their places in the document: at most one for each value, and none within template text. */
export interface Violations {
  missing: Missing[];
  invalid: { part: Part; error: ErrorObject }[];
  /** As `invalid`, for values with `x-advisory`. */
  unadvised: Violations['invalid'];
}

export function findViolations(root: Part, format: Format): Violations {
  const missing: Missing[] = [];
  const invalid = new Map<Part, ErrorObject>();
  for (const error of format.validate(root.value)) {
    const part = partAt(root, error.instancePath);
    if (error.keyword === 'if' || isWithinPlaceholder(part) || part.value === null) continue;
    const shape = part.shape.properties.find(({ key }) => key === error.params.missingProperty);
    if (shape?.from === 'match' && part.children.some((child) => child.placeholder)) continue;
    if (shape) missing.push(missingFrom(part, shape));
    else if (!invalid.has(part) && !part.isExcused) invalid.set(part, error);
  }
  const all = [...invalid].map(([part, error]) => ({ part, error }));
  const [unadvised, wrong] = partition(all, ({ part }) => part.shape.schema['x-advisory'] ?? false);
  return { missing, invalid: wrong, unadvised };
}

export function missingFrom(parent: Part, shape: Shape): Missing {
  return { shape, parent, blank: parent.children.find((child) => child.shape === shape) };
}

export function isWithinPlaceholder(part: Part | undefined): boolean {
  return part !== undefined && (part.placeholder !== undefined || isWithinPlaceholder(part.parent));
}

function partAt(root: Part, pointer: string): Part {
  let part = root;
  for (const segment of pointer.split('/').slice(1)) {
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    const child = part.shape.items ? part.children[Number(key)] : part.children.find((it) => it.shape.key === key);
    part = child ?? part;
  }
  return part;
}

// Sentences about parts of a document, for the rules that share them.

export interface Description {
  span: Span;
  message: string;
  hint: string;
}

const numbersIn = oncePerObject((list: Part) => new Map(list.children.map((item, index) => [item, index + 1])));

/** What a message calls a part: `Next action 2`, `"Snapshot"`, `The file`. */
export function nameOfPart(part: Part, language: string): string {
  const { shape, parent } = part;
  if (!parent) return 'The file';
  if (parent.shape.kind === 'array') {
    const number = numbersIn(parent).get(part)!;
    return shape.schema.title ? `${shape.schema.title} ${number}` : `Item ${number} of ${nameOfPart(parent, language)}`;
  }
  return shape.names.length > 0 ? `"${shape.nameIn(language)}"` : nameOfPart(parent, language);
}

/** What belongs in a place, as a phrase that can follow "Write". */
export function whatBelongs({ schema, items }: Shape): string {
  const description = items?.text?.schema.description ?? schema.description ?? 'its value';
  return description.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()).replace(/\.$/, '');
}

export function describeMissing({ shape, parent, blank }: Missing, document: Document): Description {
  const { language } = document;
  const name = shape.nameIn(language);
  const what = whatBelongs(shape);
  const noun = shape.schema.title ?? `"${name}"`;
  const orNone = shape.schema['x-none'] ? ', or "None"' : '';
  if (blank && shape.names.length > 0) {
    const owner = parent.parent?.shape.kind === 'array' ? ` of ${nameOfPart(parent, language)}` : '';
    const message = `"${name}"${owner} ${blank.saysNone ? 'cannot be None' : 'is blank'}`;
    return { span: blank.anchor, message, hint: `Write ${what}${orNone}.` };
  }

  const message = `${nameOfPart(parent, language)} has no ${noun}`;
  const found = (hint: string): Description => ({ span: parent.anchor, message, hint });
  const { source } = document.markdown;
  if (shape.from === 'section')
    return found(`Add ${parent.parent ? `the subheading "${name}"` : `"## ${name}"`} with ${what}.`);
  if (shape.from !== 'field' && !shape.schema['x-labelled']) return found(`Write ${what}.`);
  if (parent.parent?.shape.kind === 'array' && source.text[parent.anchor.start] === '|') {
    return found(`Add a "${name}" column with ${what}.`);
  }
  if (shape.schema['x-lead'] === 'date') return found(`Start it with ${what}, as YYYY-MM-DD.`);
  return found(`Add a line ${parent.parent ? 'below it' : 'at the top'}: "- ${name}: <${what}>"`);
}

export function describeInvalid(part: Part, error: ErrorObject, language: string): Description {
  const { shape, value } = part;
  const name = nameOfPart(part, language);
  const limit = Number(error.params.limit);
  if (error.keyword === 'maxItems' || error.keyword === 'minItems') {
    const tooMany = error.keyword === 'maxItems';
    return {
      span: (tooMany && part.children[limit]?.anchor) || part.anchor,
      message: `${name} has ${counted(part.children.length, 'item')}, but ${tooMany ? 'may have at most' : 'needs at least'} ${limit}`,
      hint: tooMany ? 'Drop or merge the items that matter least.' : `Add ${whatBelongs(shape)}.`,
    };
  }

  const isShown = typeof value === 'string' && !shape.schema['x-conceal'];
  const found = (problem: string, expected: string): Description => ({
    span: shape.kind === 'scalar' ? part.span : part.anchor,
    message: isShown ? `${name} is ${quote(value)}, ${problem}` : `${name} must be ${expected}`,
    hint: `Write ${expected}.`,
  });
  const problem = typeof value === 'string' && error.keyword === 'format' ? readDate(value)?.problem : undefined;
  const expected = expectation(shape, error, language);
  if (problem === 'ambiguous') return found('which is ambiguous: the day or the month could come first', expected);
  if (problem === 'impossible') return found('which is not on the calendar', expected);
  return found(`not ${expected}`, expected);
}

export function describeBrokenFrontMatter({ markdown }: Document): Description | undefined {
  const problem = markdown.frontMatter?.problem;
  const hint = 'Close each quote and bracket, and put quotes around a value that holds ": " or starts with a symbol.';
  return problem && { span: problem.span, message: `The front matter is not valid YAML: ${problem.reason}`, hint };
}
