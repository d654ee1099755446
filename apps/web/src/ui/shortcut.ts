/** The props that give a button its key, and tell of it on hover. */
export const shortcut = (key: string): { 'aria-keyshortcuts': string; title: string } => ({
  'aria-keyshortcuts': key,
  title: `Press ${key.toUpperCase()}`,
});
