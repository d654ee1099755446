/** What each workspace may import of the others. Imports run one way, from apps to packages. */
const MAY_IMPORT = {
  'packages/shared': [],
  'packages/db': ['shared'],
  'packages/network': ['shared'],
  'packages/lab': ['shared', 'network'],
  'packages/connectors': ['shared', 'network'],
  'packages/tables': ['shared'],
  'packages/runtime': ['shared', 'db', 'network'],
  'packages/scanner': ['shared', 'network'],
  'packages/ledger': ['shared', 'db', 'network', 'runtime', 'scanner'],
  'packages/traffic': ['shared', 'tables', 'db', 'network', 'runtime'],
  'packages/feeds': ['shared', 'tables', 'db', 'network', 'runtime', 'scanner', 'ledger', 'traffic'],
  'packages/core': [
    'shared',
    'tables',
    'db',
    'network',
    'connectors',
    'runtime',
    'scanner',
    'ledger',
    'traffic',
    'feeds',
  ],
  'apps/api': ['shared', 'db', 'runtime', 'ledger', 'traffic', 'feeds', 'core'],
  'apps/worker': ['shared', 'db', 'network', 'runtime', 'scanner', 'ledger', 'traffic', 'feeds', 'core'],
  'apps/agent': ['shared', 'network', 'scanner'],
  'apps/demo': ['shared', 'db', 'lab', 'runtime', 'ledger', 'traffic', 'feeds', 'core', 'api', 'worker', 'agent'],
  'apps/cli': ['shared', 'db', 'network', 'runtime', 'feeds', 'core', 'api', 'worker', 'agent', 'demo'],
  'apps/web': ['shared'],
};

/** Where the handle that sees every tenant may be used: sign-in, dispatch, feeds and the operator's pages. */
const SYSTEM_CODE = [
  'packages/core/src/identity/{accounts,teams}/**',
  'packages/core/src/identity/{audit-log/calls,connections/store,scim/token}.ts',
  'packages/core/src/inventory/sources/{account,manage}.ts',
  'packages/core/src/inventory/saved/rounds.ts',
  'packages/core/src/inventory/templates/**',
  'packages/core/src/delivery/{mail/outbox,branding/index,integrations/store,notifications/{rounds,customer-news},tickets/companies}.ts',
  'packages/core/src/locations/{away,list,sessions,terms}.ts',
  'packages/core/src/providers/**',
  'packages/core/src/commerce/billing/records.ts',
  'packages/core/src/operator/administration/{block-list,instance,monitoring,root-approval,tenants}.ts',
  'packages/core/src/operator/contact/**',
  'packages/runtime/src/tenants.ts',
  'packages/traffic/src/indicators/lists.ts',
  'packages/feeds/src/framework/{document,schedule,sync}.ts',
  'packages/feeds/src/status/{matching,status}.ts',
  'apps/api/src/procedures.ts',
  'apps/demo/src/seed/**',
  'packages/ledger/src/{mailbox,schedule/dispatch}/**',
  'packages/ledger/src/engine/{engine,definitions,probes}.ts',
  'apps/worker/src/jobs/**',
];

/** Where sockets may be opened. Everything else goes through the guard in packages/network. */
const SOCKET_CODE = new Set(['packages/network', 'packages/lab', 'packages/db']);
const SOCKET_MODULES = [
  'node:net',
  'node:tls',
  'node:dgram',
  'node:dns',
  'node:dns/promises',
  'node:http',
  'node:https',
  'node:http2',
  'undici',
];

/** @typedef {{ group: string[], message: string, allowTypeImports?: boolean }} Ban */

/** @type {Ban} */
const SYSTEM_BAN = { group: ['@foreshore/db/system'], message: 'Use a tenant handle here.', allowTypeImports: true };

/**
 * @param {string} workspace
 * @returns {Ban[]}
 */
function bansFor(workspace) {
  const allowed = /** @type {Record<string, string[]>} */ (MAY_IMPORT)[workspace] ?? [];
  const others = Object.keys(MAY_IMPORT)
    .map((folder) => folder.split('/')[1] ?? '')
    .filter((name) => !allowed.includes(name));
  const isWeb = workspace === 'apps/web';
  return [
    ...others.map((name) => ({
      group: [`@foreshore/${name}`, `@foreshore/${name}/**`],
      message: `${workspace} may import only: ${allowed.join(', ') || 'no other workspace'}.`,
      allowTypeImports: isWeb && name === 'api',
    })),
    ...(workspace === 'apps/api'
      ? [{ group: ['@foreshore/core/scanning', '@foreshore/ledger/engine'], message: 'The API loads no probes.' }]
      : []),
    {
      group: ['../**/commerce/*/**'],
      message: 'Other wings reach plans and trials through commerce/index.ts.',
      allowTypeImports: true,
    },
    { group: ['../**/src/**'], message: 'Import another workspace by its package name.' },
    ...(isWeb || workspace === 'packages/shared'
      ? [{ group: ['node:*'], message: 'This code runs in the browser.' }]
      : []),
    ...(SOCKET_CODE.has(workspace)
      ? []
      : [{ group: SOCKET_MODULES, message: 'Connect through @foreshore/network.', allowTypeImports: true }]),
  ];
}

/**
 * @param {string} files
 * @param {Ban[]} patterns
 * @returns {import('oxlint').OxlintOverride}
 */
const restrict = (files, patterns) => ({ files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } });

const LINK_BAN = {
  group: ['react-router'],
  importNames: ['Link', 'NavLink'],
  message: 'Use ui/link.tsx, whose links carry the tenant.',
};

/** For any one file the last entry that matches decides, so each repeats its workspace's bans. */
const importRules = [
  ...Object.keys(MAY_IMPORT).map((workspace) => restrict(`${workspace}/src/**`, [...bansFor(workspace), SYSTEM_BAN])),
  ...SYSTEM_CODE.map((files) => restrict(files, bansFor(files.split('/src/')[0] ?? ''))),
  restrict('apps/web/src/ui/**', [
    ...bansFor('apps/web'),
    LINK_BAN,
    { group: ['**/features/**', '**/app/**'], message: 'ui/ knows nothing of the features or the shell.' },
  ]),
];

/** @type {import('oxlint').OxlintConfig} */
export default {
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y', 'vitest'],
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: 'error',
    'no-shadow': 'error',
    'no-nested-ternary': 'error',
    'prefer-const': 'error',
    'import/no-cycle': 'error',
    'import/no-duplicates': 'error',
    'import/no-unassigned-import': ['error', { allow: ['**/*.css', '@fontsource*/**', 'reflect-metadata'] }],
    'react/no-danger': 'error',
    'react/rules-of-hooks': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/ban-ts-comment': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-misused-promises': ['error', { checksVoidReturn: { attributes: false } }],
    'typescript/no-unsafe-argument': 'error',
    'typescript/no-unsafe-assignment': 'error',
    'typescript/no-unsafe-member-access': 'error',
    'typescript/no-unsafe-return': 'error',
    'unicorn/no-array-sort': 'error',
    'unicorn/prefer-node-protocol': 'error',
    'vitest/no-standalone-expect': 'off',
    'vitest/require-mock-type-parameters': 'off',
    'vitest/valid-expect': ['error', { maxArgs: 2 }],
  },
  overrides: [
    ...importRules,
    { files: ['**/*.mjs'], rules: { 'typescript/explicit-function-return-type': 'off' } },
    {
      // Tests carry no type annotations, and reach across workspaces to set the scene.
      files: ['**/*.test.ts', '**/*.test.tsx', 'tests/**'],
      rules: {
        'no-restricted-imports': 'off',
        'typescript/explicit-function-return-type': 'off',
        'typescript/no-unsafe-argument': 'off',
        'typescript/no-unsafe-assignment': 'off',
        'typescript/no-unsafe-member-access': 'off',
        'typescript/no-unsafe-return': 'off',
      },
    },
  ],
};
