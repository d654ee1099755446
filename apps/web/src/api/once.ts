/** Query options for a step that a screen takes as it opens, and that must never be repeated, such as using up a token. */
export const ONCE = {
  staleTime: 'static',
  gcTime: 0,
  retry: false,
  refetchOnWindowFocus: false,
  refetchOnReconnect: false,
} as const;
