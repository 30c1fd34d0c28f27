// The real clients: the version that is tried, how each is pointed at the mock, and what its tools take.
const KEY = 'not-a-real-key';

const prefixed = (sign, text) => text.replace(/^/gm, sign);

export const clients = {
  claude: {
    package: '@anthropic-ai/claude-code',
    version: '2.1.358',
    dialect: 'messages',
    args: '--permission-mode acceptEdits --allowedTools Bash -p',
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }),
    edit: (file, from, to) => [
      { tool: 'Read', input: { file_path: file } },
      { tool: 'Edit', input: { file_path: file, old_string: from, new_string: to } },
    ],
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    installPlugin: (folder) => [
      ['plugin', 'marketplace', 'add', folder],
      ['plugin', 'install', 'handoff-lint@handoff-lint'],
    ],
    /** Words of the request with which it has the conversation summed up. */
    compaction: 'create a detailed summary',
    mcp: {
      args: '--allowedTools mcp__handoff-lint -p',
      call: (name, input) => ({ tool: `mcp__handoff-lint__${name}`, input }),
    },
  },
  codex: {
    package: '@openai/codex',
    version: '0.177.3',
    dialect: 'responses',
    // Nobody is there to approve the hooks under /hooks.
    args: 'exec --trust --dangerously-bypass-hook-trust --sandbox workspace-write',
    env: () => ({ MOCK_KEY: KEY }),
    home: (url) => ({
      '.codex/config.toml': [
        'model = "gpt-5.5"',
        'model_provider = "mock"',
        'check_for_update_on_startup = false',
        'analytics = { enabled = false }',
        'features = { plugins = false, apps = false }',
        `model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY" }`,
      ].join('\n'),
    }),
    edit: (file, from, to) => [
      {
        tool: 'apply_patch',
        input: `*** Begin Patch\n*** Update File: ${file}\n@@\n${prefixed('-', from)}\n${prefixed('+', to)}\n*** End Patch\n`,
      },
    ],
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    installPlugin: (folder) => [
      ['features', 'enable', 'plugins'],
      ['plugin', 'marketplace', 'add', folder],
      ['plugin', 'add', 'handoff-lint@handoff-lint'],
    ],
    compaction: 'CONTEXT CHECKPOINT COMPACTION',
    mcp: {
      files: ({ args }) => ({
        '.codex/config.toml': `[mcp_servers.handoff-lint]\ncommand = "node"\nargs = ${JSON.stringify(args)}\ndefault_tools_approval_mode = "approve"\n`,
      }),
      call: (tool, input) => ({ tool, input, namespace: 'mcp__handoff_lint' }),
    },
  },
  gemini: {
    package: '@google/gemini-cli',
    version: '0.72.0',
    dialect: 'gemini',
    args: '--approval-mode yolo --model gemini-2.5-pro -p',
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    home: () => ({
      '.gemini/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      }),
    }),
    edit: (file, from, to) => [
      { tool: 'replace', input: { file_path: file, old_string: from, new_string: to, instruction: 'Change it.' } },
    ],
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    mcp: {
      files: (entry) => ({ '.gemini/settings.json': JSON.stringify({ mcpServers: { 'handoff-lint': entry } }) }),
      call: (name, input) => ({ tool: `mcp_handoff-lint_${name}`, input }),
    },
  },
  copilot: {
    package: '@github/copilot',
    version: '1.0.102',
    dialect: 'chat',
    args: '--trust-folder --allow-all-tools -p',
    env: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: 'mock',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
    }),
    edit: (file, from, to) => [{ tool: 'edit', input: { path: file, old_str: from, new_str: to } }],
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run a command' } }),
    compaction: 'create a detailed summary',
    mcp: { call: (name, input) => ({ tool: `handoff-lint-${name}`, input }) },
  },
  opencode: {
    package: 'opencode-ai',
    version: '1.19.5',
    dialect: 'chat',
    args: 'run',
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' }),
    home: (url) => ({
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'mock/mock',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { mock: { limit: { context: 200_000, output: 8000 } } },
          },
        },
      }),
    }),
    edit: (filePath, oldString, newString) => [
      { tool: 'read', input: { filePath } },
      { tool: 'edit', input: { filePath, oldString, newString } },
    ],
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run a command' } }),
    cannotBlockStop: true,
    compaction: 'anchored summary',
    mcp: {
      files: ({ command, args }) => ({
        'opencode.json': JSON.stringify({ mcp: { 'handoff-lint': { type: 'local', command: [command, ...args] } } }),
      }),
      call: (name, input) => ({ tool: `handoff-lint_${name}`, input }),
    },
  },
};
