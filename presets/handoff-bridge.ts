import { definePreset } from './define-preset.ts';

export default definePreset({ schemas: ['handoff', 'todolist'] });
