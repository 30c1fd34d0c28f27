import { test } from 'node:test';
import { testRule } from 'handoff-lint/testing';
import needsTicket from './needs-ticket.mjs';

testRule(needsTicket, { test });
