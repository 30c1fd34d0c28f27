// A preset as remark runs it: a first step that reads the file, the rules, and the last step.
import type { Nodes, Root } from 'mdast';
import type { Preset, Processor, Transformer } from 'unified';
import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.ts';
import { once } from '../base/memo.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Note } from '../project/note.ts';
import { Project } from '../project/project.ts';
import { redact } from '../secrets/redact.ts';
import { attachedTo, defineRule } from './define-rule.ts';
import { lastStep } from './last-step.ts';
import { hostOffset, SOURCES } from './messages.ts';
import { openPresets, type PresetDefinition } from './preset.ts';
import type { Rule } from './rule.ts';
import { runRule } from './run-rule.ts';
import { customRulesOf } from './word-rule.ts';

declare module 'unified' {
  interface Data {
    /** The presets in use, each with every rule that it runs. As functions, since unified copies other data. */
    handoffPresets?: (() => { definition: PresetDefinition; rules: Rule[] })[];
  }
}

/** The files of one run of unified-engine, which hands this to every plugin. */
interface FileSet {
  valueOf(): VFile[];
}

const projects = new WeakMap<FileSet, { definitions: PresetDefinition[]; project: Project }[]>();

export function remarkPlugins(definition: PresetDefinition, builtInRules: Rule[]): Preset['plugins'] {
  // What is wrong with a definition is said in one line when it is opened, and not in a stack trace here.
  const rules = [...builtInRules, ...[definition.rules ?? []].flat().filter((rule) => rule?.meta)];
  // A plugin of the preset's own, since unified merges one that is used twice.
  function register(this: Processor): undefined {
    this.data('handoffPresets', [...(this.data('handoffPresets') ?? []), () => ({ definition, rules })]);
  }
  const withSeverities = rules.map((rule) => [rule, [rule.meta.severity === 'error' ? 'error' : 'warn']]);
  return [register, firstStep, ...withSeverities] as Preset['plugins'];
}

/** Reads the config, chooses the schema and reads the data. */
function firstStep(this: Processor, _?: unknown, fileSet?: FileSet): Transformer<Root> {
  const inUse = once(() => this.data('handoffPresets')!.map((get) => get()));
  const open = (file: VFile): Note | undefined => {
    try {
      const definitions = inUse().map(({ definition }) => definition);
      return attachedTo(file, () => projectOf(fileSet, file.cwd, definitions)).note;
    } catch (error) {
      if (error instanceof UsageError)
        file.fail(redact(error.message), { source: SOURCES.unsilenceable, ruleId: 'config' });
      throw error;
    }
  };
  // Attached from inside a plugin, this comes after all of the user's.
  this.use(function takeOverOurFiles(this: Processor): Transformer<Root> {
    const { parser, compiler } = this;
    this.parser = (text, file) => {
      const note = open(file);
      return note ? treeForHost(note.document.markdown) : required(parser)(text, file);
    };
    // Our files go back out as they came in: a formatter would rewrite the notes.
    if (compiler) this.compiler = (tree, file) => (open(file) ? file.value : compiler(tree, file));
    return (tree, file) => {
      const note = open(file);
      const rules = [...new Set(inUse().flatMap((it) => it.rules))];
      if (note) finish(tree, file, note, rules);
      else keepSecrets(file, rules);
    };
  });
  return (_tree, file) => void open(file);
}

function finish(tree: Root, file: VFile, note: Note, rules: Rule[]): void {
  const { checked } = attachedTo(file);
  // The config outranks a .remarkrc that turned the rule off.
  for (const rule of rules) if (note.config.rules.has(rule.meta.id) && !checked.has(rule.meta.id)) rule.run(file);
  const custom = customRulesOf(note.config);
  for (const rule of custom) defineRule(rule.meta, (context) => rule.check(context)).run(file);
  lastStep(file, note, [...rules, ...custom]);
  for (const { message, hidesErrors } of note.project.gaps())
    file.message(message, { source: SOURCES.unsilenceable, ruleId: 'unchecked' }).fatal = hidesErrors === true;
  // remark prints the document unless a message is fatal, and a file that was not read may hold anything.
  for (const message of file.messages) if (message.ruleId === 'no-secrets' || note.unreadable) message.fatal = true;
  // Keeps a remark-lint of the user's own from dropping messages that lie after the last node.
  delete tree.position?.end.offset;
}

/** remark would print a handoff that is not the preset's, so that is held to one rule. */
function keepSecrets(file: VFile, rules: Rule[]): void {
  const note = attachedTo(file).given.openAs('found');
  if (!note?.markdown?.source.secrets.length) return;
  for (const rule of rules) if (rule.meta.id === 'no-secrets') runRule(rule, file, note);
  lastStep(file, note, rules);
  for (const message of file.messages) if (message.ruleId === 'no-secrets') message.fatal = true;
}

/** Other people's rules look a node's offsets up in the file's own text, whose line ends may be CRLF. */
function treeForHost({ tree, source }: Markdown): Root {
  if (!source.raw.includes('\r\n')) return tree;
  const moved = <Node extends Nodes>(node: Node): Node => {
    const [start, end] = [node.position!.start, node.position!.end].map((point) => ({
      ...point,
      offset: hostOffset(source, point.offset!),
    }));
    return { ...node, position: { start, end }, ...('children' in node && { children: node.children.map(moved) }) };
  };
  return moved(tree);
}

/** One project for one run, so that git is asked once, and afresh in the next run of a long-lived process. */
function projectOf(fileSet: FileSet | undefined, cwd: string, definitions: PresetDefinition[]): Project {
  const known = (fileSet && projects.get(fileSet)) ?? [];
  const same = known.find(
    ({ definitions: others }) =>
      others.length === definitions.length && others.every((it, at) => it === definitions[at]),
  );
  if (same) return same.project;
  const project = new Project({ cwd, preset: openPresets(definitions) });
  if (fileSet) {
    project.expect(fileSet.valueOf().flatMap((file) => (file.path ? project.resolve(file.path) : [])));
    projects.set(fileSet, [...known, { definitions, project }]);
  }
  return project;
}

function required<Parser>(parser: Parser | undefined): Parser {
  if (!parser) throw new TypeError('Cannot process a file that is not a handoff without a parser: use remark-parse');
  return parser;
}
