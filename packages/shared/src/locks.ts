/** The groups of settings that a tier can keep for the provider's staff. */
export const LOCKS = {
  scope: {
    label: 'What is scanned',
    covers: 'Scan modes, exclusions, assets set as false positives, and removing roots.',
  },
  schedule: { label: 'The scan schedule', covers: 'Rescans, quiet hours, the rolling sweep, and cancelling scans.' },
  dueDates: { label: 'Due dates', covers: 'The days to fix an issue in, and rules that change a score.' },
  rules: { label: 'Standing rules', covers: 'Rules, the tags that they match, and stated versions.' },
} as const;
export type Lock = keyof typeof LOCKS;

export const LOCK_NAMES = Object.keys(LOCKS) as Lock[];

export const lockNotice = (lock: Lock): string =>
  `Your provider has locked this setting (${LOCKS[lock].label.toLowerCase()}). Ask them to change it.`;

export const lockOfPolicySetting = (name: string): Lock => (name.startsWith('dueDays') ? 'dueDates' : 'schedule');
