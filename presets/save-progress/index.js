export { default } from '../../dist/presets/save-progress.js';
