import { oneOf, UsageError } from '../../base/errors.ts';
import { LANGUAGES } from '../../language/languages.ts';
import { addLesson } from '../../workflow/memory/add.ts';
import { healthOf } from '../../workflow/memory/health.ts';
import { initMemory } from '../../workflow/memory/init.ts';
import { promote } from '../../workflow/memory/promote.ts';
import { addTask, finishTask } from '../../workflow/memory/tasks.ts';
import { tidy } from '../../workflow/memory/tidy.ts';
import { readCommand, type SharedOption } from '../arguments.ts';
import { printProblem } from '../output.ts';
import {
  addedText,
  healthText,
  initText,
  promotedText,
  taskAddedText,
  taskDoneText,
  tidiedText,
} from '../reporters/memory.ts';

type Actions = Record<string, (args: string[]) => Promise<number>>;

const [TEXT, FLAG] = [{ type: 'string' }, { type: 'boolean' }] as const;
const SHARED: SharedOption[] = ['format', 'preset', 'schema'];

const taskActions: Actions = {
  async add(args) {
    const { values, positionals, project, output } = await readCommand(args, ['FILE', 'NAME'], SHARED, { goal: TEXT });
    return output(await addTask(...positionals, required('--goal', values.goal), project.options), taskAddedText);
  },
  async done(args) {
    const { positionals, project, output } = await readCommand(args, ['FILE', 'NAME'], SHARED);
    return output(await finishTask(...positionals, project.options), taskDoneText);
  },
};

const actions: Actions = {
  async init(args) {
    const own = { rule: { ...TEXT, multiple: true }, lang: TEXT } as const;
    const { values, positionals, output } = await readCommand(args, ['SKILL_DIR'], ['format'], own);
    const language = values.lang === undefined ? undefined : oneOf('--lang', values.lang, LANGUAGES);
    const result = await initMemory(positionals[0], { rules: values.rule, language });
    if (values.rule && result.kept.includes(result.file))
      printProblem(`${result.file} was there already, so no --rule was added to it`);
    return output(result, initText);
  },
  async add(args) {
    const { values, positionals, project, output } = await readCommand(args, ['FILE', 'TEXT'], SHARED, {
      category: TEXT,
    });
    const [file, text] = positionals;
    return output(await addLesson(file, required('--category', values.category), text, project.options), addedText);
  },
  async health(args) {
    const { values, positionals, project, output } = await readCommand(args, ['[PATH]'], ['format', 'preset'], {
      strict: FLAG,
    });
    const { problems, ...health } = healthOf(positionals.at(0), project);
    problems.forEach(printProblem);
    output(health, healthText);
    const hasError = health.files.some(({ findings }) => findings.some(({ severity }) => severity === 'error'));
    return Number(hasError || (values.strict === true && !health.healthy));
  },
  async promote(args) {
    const own = { category: TEXT, 'dry-run': FLAG };
    const { values, positionals, project, output } = await readCommand(args, ['FILE', 'RULE'], SHARED, own);
    const [file, rule] = positionals;
    const options = { ...project.options, dryRun: values['dry-run'] };
    return output(await promote(file, required('--category', values.category), rule, options), promotedText);
  },
  async tidy(args) {
    const { values, positionals, project, output } = await readCommand(args, ['FILE'], SHARED, { write: FLAG });
    return output(await tidy(positionals[0], { ...project.options, write: values.write }), tidiedText);
  },
  task: (args) => runOneOf(taskActions, 'task', args),
};

export function run(args: string[]): Promise<number> {
  return runOneOf(actions, 'memory', args);
}

function runOneOf(choices: Actions, after: string, [action, ...args]: string[]): Promise<number> {
  if (action === undefined) throw new UsageError(`give one of ${Object.keys(choices).join(', ')}; see memory --help`);
  return choices[oneOf(`the word after "${after}"`, action, Object.keys(choices))]!(args);
}

function required(option: string, value: string | undefined): string {
  if (value === undefined) throw new UsageError(`${option} is missing; see --help`);
  return value;
}
