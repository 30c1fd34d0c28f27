import { defineRule } from 'handoff-lint';

export default defineRule(
  {
    id: 'team/needs-ticket',
    severity: 'error',
    summary: 'Each next action names a ticket.',
    options: { project: { description: "The tracker's key.", type: 'string', pattern: '^[A-Z]+$', default: 'UP' } },
    examples: [
      { title: 'no ticket', text: '## Next steps\n\n- Cap the backoff.\n', findings: [3] },
      { title: 'a ticket', text: '## Next steps\n\n- Cap the backoff (UP-12).\n', findings: [] },
      { title: 'another tracker', text: '## Next steps\n\n- OPS-3\n', options: { project: 'OPS' }, findings: [] },
    ],
  },
  ({ document, options, report }) => {
    const ticket = new RegExp(`\\b${options.project}-\\d+\\b`);
    for (const { text, span } of document.items('next-action')) {
      if (!ticket.test(text))
        report({ span, message: 'No ticket is named', hint: `Add it, as ${options.project}-12.` });
    }
  },
);
