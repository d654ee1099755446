import type { Query } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { queryClient } from './client.ts';
import { useRecentScans } from './surface.ts';

/** Too large to read every few seconds, or unchanged by a scan's progress. These wait for the scan to end. */
const NOT_LIVE = /^(scans,list|auth|assets,(surface|map|traceDiscoveryForward))/;

const isLive = ({ queryKey }: Query): boolean => !NOT_LIVE.test(String(queryKey[0]));

function useRefreshOnChange(value: string | undefined, predicate?: typeof isLive): void {
  const shown = useRef(value);
  useEffect(() => {
    if (shown.current !== undefined && shown.current !== value) {
      // A query that is slower than the scan's progress would never finish if each step restarted it.
      void queryClient.invalidateQueries({ predicate }, { cancelRefetch: !predicate });
    }
    shown.current = value;
  }, [value, predicate]);
}

/** Reads what is on show again whenever a scan has moved on, so that results appear as they are found. */
export function useLiveResults(): void {
  const scans = useRecentScans();
  useRefreshOnChange(scans?.map(({ progress }) => progress.settled).join(), isLive);
  useRefreshOnChange(scans?.map(({ state }) => state).join());
}
