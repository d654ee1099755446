import { useEffect, useRef } from 'react';
import { queryClient } from './client.ts';
import { useRecentScans } from './surface.ts';

/** Reads everything on show again whenever a scan has moved on, so that results appear as they are found. */
export function useLiveResults(): void {
  const scans = useRecentScans();
  const progress = scans?.map(({ state, progress: { settled } }) => `${state} ${settled}`).join();
  const shown = useRef(progress);
  useEffect(() => {
    if (shown.current !== undefined && shown.current !== progress) {
      void queryClient.invalidateQueries({
        predicate: ({ queryKey }) => !String(queryKey[0]).startsWith('scans,list'),
      });
    }
    shown.current = progress;
  }, [progress]);
}
