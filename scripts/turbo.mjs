import { turbo } from './prepare.mjs';

turbo(process.argv.slice(2));
