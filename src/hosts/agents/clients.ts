/** The moments at which a hook runs. Each client has its own names for them. */
export const eventKinds = ['before-write', 'after-write', 'stop', 'start'] as const;
export type EventKind = (typeof eventKinds)[number];

export interface Client {
  /** Relative to the project's root, as is `skillsFolder`. */
  settingsFile: string;
  settingsAllowComments: boolean;
  skillsFolder: string;
  events: Record<EventKind, string>;
  /** Selects the tools that write files. */
  writeMatcher: string;
  timeoutUnit: 'seconds' | 'milliseconds';
  /** Shell text for the project's root inside double quotes, where the client has a form that works there. */
  rootVariable?: string;
  /** What the user has to do before new hooks run. */
  activation: string;
}

const usualEvents = { 'before-write': 'PreToolUse', 'after-write': 'PostToolUse', stop: 'Stop', start: 'SessionStart' };

const table = {
  claude: {
    settingsFile: '.claude/settings.json',
    settingsAllowComments: false,
    skillsFolder: '.claude/skills',
    events: usualEvents,
    writeMatcher: 'Write|Edit|MultiEdit',
    timeoutUnit: 'seconds',
    // With the braces, Claude Code also translates it for PowerShell.
    rootVariable: '${CLAUDE_PROJECT_DIR}',
    activation: 'Start Claude Code in the root of the project; /hooks lists the hooks.',
  },
  codex: {
    settingsFile: '.codex/hooks.json',
    settingsAllowComments: false,
    skillsFolder: '.agents/skills',
    events: usualEvents,
    writeMatcher: '^apply_patch$',
    timeoutUnit: 'seconds',
    activation: 'Codex skips these hooks until you trust the project and approve them under /hooks.',
  },
  codebuddy: {
    settingsFile: '.codebuddy/settings.json',
    settingsAllowComments: false,
    skillsFolder: '.codebuddy/skills',
    events: usualEvents,
    writeMatcher: '^(Write|Edit|MultiEdit)$',
    timeoutUnit: 'seconds',
    rootVariable: '$CODEBUDDY_PROJECT_DIR',
    activation: 'Restart CodeBuddy, or approve the hooks under /hooks.',
  },
  // No rootVariable: Gemini CLI pastes $GEMINI_PROJECT_DIR in already quoted, which breaks inside double quotes.
  gemini: {
    settingsFile: '.gemini/settings.json',
    settingsAllowComments: true,
    skillsFolder: '.agents/skills',
    events: { 'before-write': 'BeforeTool', 'after-write': 'AfterTool', stop: 'AfterAgent', start: 'SessionStart' },
    writeMatcher: '^(write_file|replace)$',
    timeoutUnit: 'milliseconds',
    activation: 'Restart Gemini CLI in the root of the project, and trust the folder if it asks.',
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof table;
export const clients: Record<ClientName, Client> = table;

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(clients, name);
}
