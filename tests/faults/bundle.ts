import { bundle } from '../support/bundle.ts';

/** Bundles, once, the process that these tests start so often. */
export default async function setup(project) {
  const { file, remove } = await bundle('tests/faults/process.ts');
  project.provide('processFile', file);
  return remove;
}
