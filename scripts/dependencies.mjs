import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './prepare.mjs';
import { runtimeDependencies } from './runtime-dependencies.mjs';

/** @type {(text: string) => { dependencies: object, devDependencies: Record<string, string> }} */
const parse = JSON.parse;

const file = join(ROOT, 'package.json');
const manifest = parse(readFileSync(file, 'utf8'));
manifest.dependencies = runtimeDependencies();
// npm leaves out of a production install whatever is also listed for development.
for (const name of Object.keys(manifest.dependencies)) delete manifest.devDependencies[name];
writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
run('npm', ['install', '--ignore-scripts', '--no-audit', '--loglevel=error']);
