import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { withoutAllowed } from '../src/secrets/redact.ts';

// Made up, and assembled so that no scanner takes this file for a leak.
const PASSWORD = ['Quartz', '!', '4417'].join('');

export default defineRule<{ allow: string[] }>(
  {
    id: 'no-secrets',
    severity: 'error',
    summary: 'No token, key or password appears anywhere in the file, code, comments and notes included.',
    why: "Handoffs get committed, pasted and read into other people's sessions. A finding gives the kind and the position, never any part of the value.",
    cannotKnow: 'whether a value works, or that an ordinary word with no label is a password.',
    unsilenceable: true,
    options: {
      allow: {
        description: 'Regular expressions. A value that matches one is not a secret.',
        type: 'array',
        items: { type: 'string', minLength: 1, format: 'regex' },
      },
    },
    examples: [
      CONTINUE.bad('a password in a sentence', '67:25-67:36', [
        'Ask about the mobile client.',
        `The staging password is ${PASSWORD}`,
      ]),
      CONTINUE.good('a pointer to the secret', [
        'Ask about the mobile client.',
        'The staging password is in $STAGING_PASSWORD',
      ]),
    ],
  },
  ({ document, options: { allow = [] }, report }) => {
    const { source } = document.markdown;
    const allowed = allow.map((pattern) => new RegExp(pattern));
    for (const secret of withoutAllowed(source.secrets, allowed, (it) => source.rawSlice(it))) {
      report({
        span: secret,
        message: `The text holds a secret (${secret.kind})`,
        hint: 'Remove the value and say where it is kept, such as the name of a variable. If it was shared or committed, rotate it.',
      });
    }
  },
);
