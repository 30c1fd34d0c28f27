- id: handoff-lint
  name: handoff-lint
  description: Checks the notes that coding agents leave for their next session.
  language: node
  # It is given every file, since .handoff-lint.json can make any of them a handoff.
  entry: handoff-lint check --handoffs-only
  args: [--]
  types: []
  types_or: [file, symlink]
  require_serial: true
