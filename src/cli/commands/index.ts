import { clients } from '../../hosts/agents/clients/index.ts';
import { runHook } from '../../hosts/agents/hook.ts';
import { LANGUAGES } from '../../language/languages.ts';

interface Subcommand {
  summary: string;
  help: string;
  /** A command's code is loaded only when it runs. */
  load: () => Promise<{ run: (args: string[]) => number | Promise<number> }>;
}

const CLIENTS = Object.keys(clients).join('|');

export const commands: Record<string, Subcommand> = {
  check: {
    summary: 'check files, folders or standard input (the default)',
    help: `Usage: handoff-lint [check] [PATH… | -] [options]

  --preset PRESET        a built-in preset, such as save-progress, or the file or package of your own
  --schema NAME|FILE     a built-in schema, a JSON Schema or a Markdown template
  --format FORMAT        text, json, sarif or github
  --fix                  apply the safe fixes
  --strict               fail on warnings too
  --max-warnings N       fail on more than N warnings
  --quiet                show errors only
  --staged               check what is in git's index
  --changed              check only the files that differ from HEAD or --base, untracked ones included
  --only-new             report only what the file at HEAD or --base does not have too, and every secret
  --handoffs-only        skip named files that are not handoffs, as a folder search does
  --base REV             compare with the version at this revision, not HEAD's
  --baseline FILE        compare with this file
  --project-root DIR     where CONTINUE.md must be
  --stdin-filename NAME  the path that standard input stands for
  --no-git               do not read the repository: git, paths, commands

Exit status: 0 no error, 1 errors found, 2 wrong usage, config or schema.`,
    load: () => import('./check.ts'),
  },
  derive: {
    summary: 'print the JSON Schema that a Markdown template stands for',
    help: `Usage: handoff-lint derive TEMPLATE.md|-

Save the output, edit it as you like, and give it to --schema or to "files" in the config.
Both also take the template itself.`,
    load: () => import('./derive.ts'),
  },
  explain: {
    summary: 'describe a rule or a schema',
    help: 'Usage: handoff-lint explain [RULE | SCHEMA] [--preset PRESET]\n\nWith no name, lists them all.',
    load: () => import('./explain.ts'),
  },
  parse: {
    summary: "print a file's data as JSON",
    help: `Usage: handoff-lint parse FILE|- [--schema NAME|FILE] [--preset PRESET] [--stdin-filename NAME]

Keys that start with $ carry what the schema has no place for. Secrets are redacted.`,
    load: () => import('./parse.ts'),
  },
  draft: {
    summary: 'print a document to fill in, with what git knows',
    help: `Usage: handoff-lint draft [SCHEMA] [--lang ${LANGUAGES.join('|')}] [--new] [--from FILE] [--output FILE] [--preset PRESET] [--no-git]

SCHEMA is a built-in name, a JSON Schema or a Markdown template; by default that of the project's note. All that is still live carries over from the
project's file of that schema, or from --from FILE; results of checks come from recorded runs alone.
--new starts another task, with only the manual notes and the environment.

--output FILE writes it as UTF-8, and never over a note. Fill it in, and then use "save".`,
    load: () => import('./draft.ts'),
  },
  list: {
    summary: 'show the work in flight, in all worktrees',
    help: 'Usage: handoff-lint list [--format text|json] [--preset PRESET]',
    load: () => import('./list.ts'),
  },
  save: {
    summary: 'check a candidate and put it in place, keeping the manual notes',
    help: `Usage: handoff-lint save [--update] CANDIDATE [TARGET] [options]

CANDIDATE is Markdown, a .json file of the shape that "parse" prints, or - for standard input.
TARGET is by default the project's note, or else CONTINUE.md.

  --update               CANDIDATE has only the sections that are new; git and the recorded runs fill in theirs
  --project-root DIR     the folder that TARGET must be in; by default git's top level
  --dry-run              check, but write nothing
  --preset PRESET        a built-in preset, such as save-progress, or the file or package of your own
  --schema NAME|FILE     a built-in schema, a JSON Schema or a Markdown template
  --lang LANG            the language of the headings, for JSON: ${LANGUAGES.join(', ')}
  --format text|json

Exit status: 0 saved, 1 refused with TARGET untouched, 2 wrong usage, config or schema.`,
    load: () => import('./save.ts'),
  },
  run: {
    summary: 'run a command and record how it ended, so that a note cannot misreport it',
    help: `Usage: handoff-lint run -- COMMAND…

Input, output, signals and the exit status pass through. The command (redacted), its status, the time and a
fingerprint of the working tree are kept under the git directory. Its output is not. No shell is started.

Exit status: the command's; 126 or 127 if it cannot start; 2 wrong usage.`,
    load: () => import('./run.ts'),
  },
  accept: {
    summary: 'confirm your own changes to the manual notes',
    help: `Usage: handoff-lint accept FILE [--format text|json]

Records FILE as it is now, under the git directory. That is its previous version until FILE is next committed.`,
    load: () => import('./accept.ts'),
  },
  status: {
    summary: 'say whether a handoff is needed, and why',
    help: `Usage: handoff-lint status [--format text|json] [--preset PRESET]

A handoff is needed while tracked files or submodules have uncommitted changes, new source files are untracked,
a merge or rebase is under way, or todolist.md has open steps.`,
    load: () => import('./status.ts'),
  },
  resume: {
    summary: 'print a brief from a note, and what has drifted since',
    help: `Usage: handoff-lint resume [FILE | FOLDER | -] [--full] [--format text|json] [--schema NAME|FILE] [--preset PRESET] [--no-git]

With no file, takes the nearest note with open work. --full gives the whole handover, with the note itself.

Exit status: 0 a brief, or no handoff found; 1 the file cannot be read; 2 wrong usage, config or schema.`,
    load: () => import('./resume.ts'),
  },
  history: {
    summary: "list a note's versions in the history, or print one",
    help: `Usage: handoff-lint history [FILE] [--show ID] [--format text|json]

Each version that "save" or a hook replaces or lets through is kept under the git directory, with secrets masked.
To have one back: handoff-lint history FILE --show ID | handoff-lint save - FILE`,
    load: () => import('./history.ts'),
  },
  finish: {
    summary: 'end a task: move its note to the history',
    help: `Usage: handoff-lint finish [FILE] [--format text|json] [--schema NAME|FILE] [--preset PRESET]

Removes the handoff, by default the one that "resume" takes. Its manual notes go into the next draft.

Exit status: 0 finished, 1 refused with the file untouched, 2 wrong usage, config or schema.`,
    load: () => import('./finish.ts'),
  },
  memory: {
    summary: "keep a skill's rules, lessons and tasks: init, add, health, promote, tidy, task",
    help: `Usage: handoff-lint memory ACTION … [--format text|json]

  init SKILL_DIR [--rule TEXT]… [--lang LANG]      add a know-how file, a guard and docs/tasks/done/ (${LANGUAGES.join(', ')})
  add FILE --category C TEXT                       record a lesson
  health [PATH] [--strict]                         report the upkeep that is due; --strict fails on any
  promote FILE --category C RULE [--dry-run]       add a core rule, and archive the category's lessons
  tidy FILE [--write]                              archive old and repeated lessons, and move finished tasks
  task add FILE NAME --goal TEXT                   start docs/tasks/NAME.md, and list it in FILE
  task done FILE NAME                              mark the task as done, and move it to docs/tasks/done/

add, promote, tidy and task also take --schema NAME|FILE, and all but init --preset PRESET.
Put -- before a text that starts with a dash.

Exit status: 0 done; 1 a write refused, or health found an error; 2 wrong usage, config or schema.`,
    load: () => import('./memory.ts'),
  },
  setup: {
    summary: "wire the checks into an agent's client, git or GitHub",
    help: `Usage: handoff-lint setup TARGET [--preset PRESET] [--dry-run]
       handoff-lint setup TARGET --remove [--dry-run]
       handoff-lint setup [TARGET] --check

TARGET is a client (${CLIENTS}), for its hooks and skills;
mcp or skills, for any other agent; git, for a commit hook; or github, for a workflow.
It keeps all that is yours and can be repeated.

  --from SOURCE  for github: the tarball in the repository, or the git URL, that CI installs
  --remove       take out what setup put in
  --check        say what is wired and whether it answers; exit 1 if a target is broken, or none is set up`,
    load: () => import('./setup.ts'),
  },
  lsp: {
    summary: 'run the language server, for an editor',
    help: `Usage: handoff-lint lsp --stdio [--preset PRESET]

Checks handoff files as they are typed, and offers quick fixes. It reads .handoff-lint.json and needs no other setting.`,
    load: () => import('./lsp.ts'),
  },
  mcp: {
    summary: 'serve resume, check, list and save to an agent, over MCP',
    help: `Usage: handoff-lint mcp [--preset PRESET] [--project-root DIR]

Talks on standard input and output. The project is the repository around DIR, by default the current folder.`,
    load: () => import('./mcp.ts'),
  },
  hook: {
    summary: "answer an agent's hook event",
    help: `Usage: handoff-lint hook ${CLIENTS} [--json] [--preset PRESET] [--event EVENT]

Reads the event on standard input. Exit status: 0 pass, 1 nothing was checked, 2 block.

  --json            reply in the client's JSON and always exit 0, as for copilot, cursor and opencode
  --preset PRESET   guard its files and run its rules too
  --event EVENT     the event's name, which Copilot CLI's input lacks`,
    load: () => Promise.resolve({ run: (args) => runHook(args, () => import('../../hosts/agents/answer.ts')) }),
  },
};

export function overview(): string {
  const lines = Object.entries(commands).map(([name, { summary }]) => `  ${name.padEnd(9)}${summary}`);
  return `handoff-lint checks the notes that coding agents leave for their next session.

Commands (each takes --help):
${lines.join('\n')}

${commands.check!.help}`;
}
