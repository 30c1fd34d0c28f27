import { definePreset } from 'handoff-lint';
import needsTicket from './needs-ticket.mjs';

export default definePreset({ schemas: [new URL('with-rollback.schema.json', import.meta.url)], rules: [needsTicket] });
