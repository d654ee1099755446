import { expect, test } from 'vitest';
import { compileRetirePattern } from './retire-pattern.ts';

const pad = (length) => 'x'.repeat(length);

test.for([
  ['v="(§§version§§)".{1,1500}Gizmo', `v="9.9"${pad(3000)}v="1.2.3"${pad(1500)}Gizmo`, '1.2.3'],
  ['v="(§§version§§)".{1,1500}Gizmo', `v="1.2.3"${pad(1501)}Gizmo`, undefined],
  ['v="(§§version§§)".{1,1500}Gizmo', 'v="1.2.3";\nGizmo', undefined],
  [String.raw`Gizmo[\s\S]{0,8000}?v="(§§version§§)"`, `Gizmo\n${pad(7000)}v="1.2.3"`, '1.2.3'],
  [String.raw`"(§§version§§)",(.)\.a=(\2)\.b`, '"1.2.3",n.a=n.b', '1.2.3'],
  [String.raw`"(§§version§§)(?<=[0-9]\.[0-9]\.[0-9])"`, '"1.2" "1.2.3"', '1.2.3'],
  ['/gizmo=\\{major:([0-9]+),minor:([0-9]+)/0.$1.$2/', 'gizmo={major:4,minor:12}', '0.4.12'],
])('%s runs in linear time, and finds what it was written to (%#)', ([source, text, version]) => {
  expect(compileRetirePattern(source)(text)).toBe(version);
});

test('a pattern that cannot be rewritten is told apart', () => {
  expect(compileRetirePattern('(?!a)(§§version§§)')).toBeUndefined();
});
