/** The issue lists by their path under /issues. */
export const ISSUE_LISTS = [
  { path: 'open', label: 'Open', status: 'open' },
  { path: 'fixed', label: 'Fixed', status: 'fixed' },
  { path: 'accepted-risk', label: 'Accepted risk', status: 'accepted' },
  { path: 'false-positive', label: 'False positive', status: 'fp' },
  { path: 'all', label: 'All', status: undefined },
] as const;
