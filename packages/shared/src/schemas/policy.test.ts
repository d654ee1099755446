import { expect, test } from 'vitest';
import { BUILT_IN_POLICY, policy } from './policy.ts';

test('docs/policy.md lists every setting with its built-in value', async () => {
  const rows = Object.entries(policy.shape).map(
    ([name, { description }]) => `| \`${name}\` | \`${JSON.stringify(BUILT_IN_POLICY[name])}\` | ${description} |`,
  );
  const page = [
    '# Policy settings',
    '',
    'Generated from `packages/shared/src/schemas/policy.ts`. [Scans](scans.md#policy) says how to set them.',
    '',
    '| Setting | Built in | Meaning |',
    '|---|---|---|',
    ...rows,
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../../../docs/policy.md');
});
