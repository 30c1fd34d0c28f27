// Templates as people write them. Each has a filled copy, and edits to that copy with the one rule that each breaks.
const FENCE = '```';
const NOTES = '<!-- continue:manual-notes:start -->\n<!-- continue:manual-notes:end -->';

export const templates = {
  'square slots, bold labels and repeated examples': {
    template: `# Handoff: [Short title]

**Date:** [YYYY-MM-DD] | **Branch:** \`[branch name]\`
**State:** [Working/Broken/In progress]

## ✅ Done

- [x] [First thing]
- [x] [Second thing]

## What didn't work (if any)

- Approach A: [why it failed]
- Approach B: [why it failed]

## 🎯 Next steps (in order)

1. [P0] [First step] in \`[file]\`
2. [P1] [Second step]

## Before you leave

- [ ] Tests were run
- [ ] See the [guide](https://example.test/guide)
`,
    filled: `# Handoff: Retry uploads

**Date:** 2026-11-03 | **Branch:** \`fix/retry\`
**State:** In progress

## Done

- [x] Resume from \`chunks[file]\`.

## Next steps

1. [P0] Limit the retries, as the [file](https://example.test/a) says.

## Before you leave

- [x] Tests were run
- [ ] See the [guide](https://example.test/guide)
`,
    roles: ['updated', 'branch', 'ruled-out', 'next-action'],
    faults: [
      ['Retry uploads', '[Short title]', 'no-placeholders'],
      ['`fix/retry`', '`[branch name]`', 'no-placeholders'],
      ['Limit the retries', '[First step]', 'no-placeholders'],
      ['2026-11-03', '2026-11-31', 'field-values'],
      ['In progress', 'Fine', 'field-values'],
      [' | **Branch:** `fix/retry`', '', 'required-fields'],
      ['## Done\n\n- [x] Resume from `chunks[file]`.\n\n', '', 'required-sections'],
    ],
  },

  'slots in headings': {
    template: `# Session notes

## Session {date}

- Branch: {branch}

## Task 1: {name}

{what happened}

## Task 2: {name}

{what happened}

## {Any other topic}

## Decisions ({count})

### Decision 1: {title}

- Reason: {why}
- Rejected: {alternatives, if any}
`,
    filled: `# Session notes

## Session 2026-11-03

- Branch: main

## Task 1: Retry

It works for /users/{name}.

## Task 2: Docs

Half done.

## Task 3: Release

Not begun.

## Decisions (2)

### Decision 1: Chunks of 8 MB

- Reason: The proxy's limit.

### Decision 2: Five retries

- Reason: It is enough.
- Rejected: Endless retries.
`,
    roles: ['branch', 'task', 'decision', 'reason'],
    faults: [
      ['Task 2: Docs', 'Task 2: {name}', 'no-placeholders'],
      ['## Session 2026-11-03\n\n- Branch: main\n\n', '', 'required-sections'],
      ['Session 2026-11-03', 'Sessions', 'required-sections'],
      ["- Reason: The proxy's limit.", '- Rejected: Larger ones.', 'required-fields'],
    ],
  },

  'tables of fields and of example rows': {
    template: `# Handover

| Item | Value |
| --- | --- |
| Branch | <branch> |
| Commit | <short sha> |
| Ticket (optional) | <id> |

## Changed files

| # | File | Change | Notes |
| --- | --- | --- | --- |
| 1 | <path> | <summary> | <anything else> |

## Checks

| Command | Result |
| --- | --- |
| \`npm run example\` | 12 passed |

## Owners

| Area | Person | Since |
| --- | --- | --- |
| | | |
`,
    filled: `# Handover

| Item | Value |
| --- | --- |
| Branch | main |
| Commit | \`4f9c2e1\` |

## Changed files

| # | File | Change | Notes |
| --- | --- | --- | --- |
| 1 | upload.js | Returns List<path> | |
| 2 | retry.js | New | Small |

## Checks

| Command | Result |
| --- | --- |
| \`npm test\` | 12 passed |

## Owners

| Area | Person | Since |
| --- | --- | --- |
| Uploads | Platform | May |

## More

<details><summary>History</summary>Nobody has owned it.</details>
`,
    roles: ['branch', 'commit'],
    faults: [
      ['| New |', '| <summary> |', 'no-placeholders'],
      ['`npm test`', '`npm run example`', 'no-placeholders'],
      ['| New |', '| |', 'required-fields'],
      ['| Branch | main |\n', '', 'required-fields'],
      ['`4f9c2e1`', 'latest', 'field-values'],
      ['| Uploads | Platform | May |\n', '', 'no-empty-sections'],
    ],
  },

  'front matter, comments, markers and the notes block': {
    template: `---
kind: handoff
updated: {{date}}
branch: {branch}
tags: []
---
<!-- handoff:v2 -->
<!-- Fill in every section, then delete nothing. -->
# Progress

<!-- section:goal -->
## Goal

<!-- What should be true at the end? -->

## State

<!-- BEGIN STATE -->
### Working

- {item}

### Broken

- {item}
<!-- END STATE -->

## Resume prompt

Read this file, then ask before you change anything.

## Your notes

${NOTES}
`,
    filled: `---
updated: 2026-11-03
branch: main
---
<!-- handoff:v2 -->
# Progress

<!-- section:goal -->
## Goal

<!-- What should be true at the end? -->
Uploads survive a dropped connection.

## State

<!-- BEGIN STATE -->
### Working

- Resuming.

### Broken

None
<!-- END STATE -->

## Resume prompt

Read this file, then ask before you change anything.

## Your notes

${NOTES.replace('\n', '\nAsk about {item}.\n')}
`,
    roles: ['updated', 'branch', 'task', 'resume-prompt', 'notes'],
    faults: [
      ['branch: main', 'branch: {branch}', 'no-placeholders'],
      ['branch: main\n', '', 'required-fields'],
      ['<!-- handoff:v2 -->\n', '', 'required-markers'],
      ['<!-- section:goal -->\n', '', 'required-markers'],
      ['<!-- END STATE -->', '\n## Aside\n\n`<!-- END STATE -->`', 'required-markers'],
      ['Uploads survive a dropped connection.\n', '', 'no-empty-sections'],
      ['### Working\n\n- Resuming.\n\n', '', 'required-sections'],
      ['- Resuming.\n', '', 'no-empty-sections'],
      [/<!-- continue[^]*/, '', 'manual-notes-markers'],
    ],
  },

  'words in place of slots': {
    template: `# Handoff template

## Instructions

Copy this file to \`notes/{day}.md\`.

## Summary

What changed and why, in two sentences.

## Where things stand

- Branch:
- Last good build:

## What is in your way?

What stopped you?

## Next steps

1. Step 1
2. Step 2

## Rules

Never paste a credential here.
`,
    filled: `# Handoff

## Instructions

Copy this file to \`notes/{day}.md\`.

## Summary

Uploads now resume.

## Where things stand

- Branch: main
- Last good build: 212

## What is in your way?

What stopped you?

The staging server.

## Next steps

1. Limit the retries.

## Rules

Never paste a credential here.
`,
    roles: ['summary', 'branch', 'next-action'],
    faults: [
      ['Uploads now resume.', 'What changed and why, in two sentences.', 'no-placeholders'],
      ['The staging server.\n', '', 'no-placeholders'],
      ['retries.', 'retries.\n2. Step 2', 'no-placeholders'],
      [' 212', '', 'required-fields'],
    ],
  },

  'a code block in a skill': {
    template: `---
name: wrap-up
description: Write a handoff.
---
# Wrap up

## Steps

1. Run \`git status\`.
2. Write \`notes/{slug}.md\` like this:

\`${FENCE}markdown
# {Title}

## Next actions

1. {action}. Acceptance: {check}

## Resume prompt

${FENCE}text
Go on with {task} on the current branch.
${FENCE}
\`${FENCE}

## Afterwards

Tell the user.
`,
    filled: `# Uploads

## Next actions

1. Limit the retries.
   - Acceptance: The test passes.

## Resume prompt

${FENCE}text
Go on with the retries, and keep {ok: true}.
${FENCE}
`,
    roles: ['next-action', 'acceptance', 'resume-prompt'],
    faults: [
      ['Go on with the retries, and keep {ok: true}.', 'Go on with {task} on the current branch.', 'no-placeholders'],
      ['   - Acceptance: The test passes.\n', '', 'required-fields'],
    ],
  },

  'no headings': {
    template: 'Branch: {branch}\nOwner: {name}\n\n**Next steps**\n\n- {step}\n',
    filled: 'Branch: main\nOwner: Platform\n\n**Next steps**\n\n- Limit the retries.\n- Write the page.\n',
    roles: ['branch', 'next-action'],
    faults: [['Owner: Platform\n', '', 'required-fields']],
  },

  'nothing but a list': {
    template: '# Steps\n\n1. {step}\n   - Status: {pending | done}\n',
    filled: '# Steps\n\n1. Resume\n   - Status: done\n2. Retry\n   - Status: pending\n',
    roles: [],
    faults: [
      ['pending', 'soon', 'field-values'],
      ['\n   - Status: pending', '', 'required-fields'],
    ],
  },

  'duplicate and top-level headings': {
    template: `# Client

{state}

# Notes

- Date: YYYY-MM-DD

# Server (API)

{state}

# Server (jobs)

{state}

# Notes

- Date: YYYY-MM-DD

# 2027

{plans}

# Constructor

{state}
`,
    filled: `# Client

Done.

# Notes

- Date: 2026-11-03

# Server (API)

Done.

# Server (jobs)

Not begun.

# Notes

- Date: 2026-11-04

# 2027

Dates are written as YYYY-MM-DD from then on.

# Constructor

It takes a path.
`,
    roles: [],
    faults: [
      ['2026-11-03', 'YYYY-MM-DD', 'no-placeholders'],
      ['# Client\n\nDone.\n\n', '', 'required-sections'],
      ['# Server (jobs)\n\nNot begun.\n\n', '', 'required-sections'],
      ['\n# Constructor\n\nIt takes a path.\n', '', 'required-sections'],
      ['It takes a path.\n', 'It takes a path.\n\n# Client\n\nAgain.\n', 'no-duplicate-sections'],
    ],
  },

  'a label that opens each item': {
    template: `## Decisions

- Decision: {what}
- Date: {YYYY-MM-DD}
- Decision: {what}
- Date: {YYYY-MM-DD}

## Risks

- **Risk**: {what}
  - Mitigation: {how}
`,
    filled: `## Decisions

- Decision: Chunks of 8 MB
- Date: 2026-11-01
- Decision: Five retries
- Date: 2026-11-02

## Risks

- **Risk**: The proxy changes
  - Mitigation: Read its limit
- **Risk**: The disk fills
  - Mitigation: Expire parts
`,
    roles: ['decision'],
    faults: [
      ['\n  - Mitigation: Expire parts', '', 'required-fields'],
      ['- Date: 2026-11-02\n', '', 'required-fields'],
    ],
  },

  'numbered examples, advice and parts that may go': {
    template: `# Rollout: [service]

## Goal

[the end state]

## Waves

### Wave 1: Staff only
- [ ] Turn the flag on
- **Owner:** [who]

### Wave 2: Everyone
- [ ] Remove the flag
- **Owner:** [who]

## Day 1: Kick-off

[what happened]

## Day 2: Review

[what happened]

## Load

_Remove this section unless load was measured._

- Peak: [N] requests
- Bar: [░░░░]

## Feature flags
<!-- Include only if a flag is still on. -->

- [flag]: [state]

## Counts

| Wave | Hosts |
| --- | --- |
| - | - |

## House rules

- Keep each wave small.
- Move a wave on as you go: ready → running → over
- Never skip the review.

## How to fill in this page

Write in the past tense.
`,
    filled: `# Rollout: uploads

## Goal

Every upload goes through the new path.

## Waves

### Wave 1: One region
- [x] Deploy to the smallest region
- [ ] Watch it for a day
- **Owner:** Platform

## Day 1: A slow start

The proxy refused large parts.

## Feature flags
<!-- Include only if a flag is still on. -->

## Counts

| Wave | Hosts |
| --- | --- |
| 1 | 12 |
`,
    roles: ['task'],
    faults: [
      ['\n- **Owner:** Platform', '', 'required-fields'],
      [/## Goal[^#]*/, '', 'required-sections'],
      [/## Day 1[^#]*/, '', 'required-sections'],
      ['on. -->', 'on. -->\n\n- new-path: [state]', 'no-placeholders'],
    ],
  },

  'a log of entries with ids, under a legend': {
    template: `# Incidents

**Levels**: page | ticket | log

## [INC-YYYYMMDD-XXX] short_name

**Level**: page | ticket | log
**Team**: web | api | data | infra | docs

### Cause
Root cause: what broke, and why

### Links
- Ticket: [url]
- Earlier: INC-20260101-001 (if it recurs)
`,
    filled: `# Incidents

**Levels**: page | ticket | log

## [INC-20261103-001] The proxy refused uploads

**Level**: page
**Team**: api

### Cause
Its limit was lowered.

### Links
- Ticket: OPS-12
`,
    roles: [],
    faults: [
      ['Level**: page', 'Level**: page | ticket | log', 'no-placeholders'],
      ['Level**: page', 'Level**: mail', 'field-values'],
      ['Team**: api', 'Team**: mobile', 'recommended-values'],
      ['20261103-001', 'YYYYMMDD-XXX', 'no-placeholders'],
    ],
  },

  'sections between tags': {
    template: `---
task: 2
---

<situation>
[how things stand]
</situation>

<remaining_work>
- Item 3: [what is left]
- Item 4: Not begun
</remaining_work>

<next_action>
Begin by: [the first move]
</next_action>
`,
    filled: `---
task: 4
---

<situation>
Uploads resume.
</situation>

<remaining_work>
- Write the page
</remaining_work>

<next_action>
Limit the retries.
</next_action>
`,
    roles: ['next-action', 'next-action'],
    faults: [
      [/<situation>[^]*<\/situation>/, '', 'required-sections'],
      ['Limit the retries.', 'Begin by: [the first move]', 'no-placeholders'],
    ],
  },

  Chinese: {
    template: `# 交接文档模板

> 更新时间：{YYYY-MM-DD HH:mm}
> **当前分支：**{分支名}

## 一、当前任务

（一句话说明目标）

## 二、进展

- **已验证：**{做完并验证过的事}
- **未验证：**{还没验证的事}
- **状态：**进行中／阻塞／已完成

## 三、失败方案（可选）

| 方案 | 原因 | 备注 |
| --- | --- | --- |
| 【方案】 | 【为什么不行】 | |

## 四、下一步

1. {动作}
   - 验收标准：{怎样算完成}

## 五、风险

请描述可能出问题的地方。
`,
    filled: `# 交接文档

> 更新时间：2026-11-03 17:40
> **当前分支：**fix/retry

## 一、当前任务

让上传在断线后继续。

## 二、进展

- **已验证：**续传，\`npm test\` 通过
- **未验证：**无
- **状态：**进行中

## 三、失败方案

| 方案 | 原因 | 备注 |
| --- | --- | --- |
| 整个文件重传 | 太慢 | |

## 四、下一步

1. 限制重试次数。验收标准：测试通过

## 五、风险

暂无
`,
    roles: ['updated', 'branch', 'task', 'verified', 'unverified', 'ruled-out', 'reason', 'next-action', 'acceptance'],
    faults: [
      ['让上传在断线后继续。', '（一句话说明目标）', 'no-placeholders'],
      ['暂无', '请描述可能出问题的地方。', 'no-placeholders'],
      ['太慢', '【为什么不行】', 'no-placeholders'],
      ['**进行中', '**进行中／阻塞／已完成', 'no-placeholders'],
      ['fix/retry', 'fix/{分支名}', 'no-placeholders'],
      ['。验收标准：测试通过', '', 'required-fields'],
    ],
  },

  'a Chinese know-how file': {
    template: `# {skill} 知识库

## 核心规则

1. {规则}

## 经验记录

- {YYYY-MM-DD} [{类别}] {经验}

## 任务索引

| 任务 | 状态 | 文档 |
| --- | --- | --- |
| {任务} | {状态} | {链接} |
`,
    filled: `# 写作 知识库

## 核心规则

1. 先写结论。

## 经验记录

- 2026-11-03 [标题] 不用缩写

## 任务索引

无
`,
    roles: ['core-rule', 'lesson', 'date', 'category', 'task-entry', 'status', 'document'],
    faults: [
      ['[标题]', '[{类别}]', 'no-placeholders'],
      ['2026-11-03 ', '', 'required-fields'],
    ],
  },

  Japanese: {
    template: `# 引き継ぎ - YYYY-MM-DD

## 基本情報

- ブランチ：<ブランチ名>
- 担当者：<名前>

## 今回やったこと

- 作業1
- 作業2

## 次のアクション (Next actions)

- <次にすること>

## 注意点

気をつけることを記入してください。

## 補足（任意）

<あれば>
`,
    filled: `# 引き継ぎ - 2026-11-03

## 基本情報

- ブランチ：main
- 担当者：基盤チーム

## 今回やったこと

- 再開処理を実装した

## Next actions

- 再試行を制限する

## 注意点

特になし
`,
    roles: ['branch', 'next-action'],
    faults: [
      ['2026-11-03', 'YYYY-MM-DD', 'no-placeholders'],
      ['再開処理を実装した', '作業1', 'no-placeholders'],
      ['特になし', '気をつけることを記入してください。', 'no-placeholders'],
      ['- 担当者：基盤チーム\n', '', 'required-fields'],
      [/(## 今回やったこと[^#]*)(## Next[^#]*)/, '$2$1', 'section-order'],
    ],
  },
};
