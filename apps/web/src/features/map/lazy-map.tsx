import { Box } from '@mui/material';
import { MapPinOff } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { EmptyState, Loading } from '../../ui/states.tsx';
import type { MapPoint } from './map-style.ts';

const AssetMap = lazy(() => import('./asset-map.tsx'));

/** The map library is larger than the rest of the console, so it loads only once a map with points scrolls into view. */
export function LazyMap({ points, height }: { points: MapPoint[]; height: number }): ReactNode {
  const [wasSeen, setSeen] = useState(false);
  if (points.length === 0)
    return <EmptyState icon={MapPinOff} title="Asset geolocation data has not yet been collected or found." />;

  function watch(frame: HTMLElement | null): () => void {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
    );
    if (frame) observer.observe(frame);
    return () => observer.disconnect();
  }
  return (
    <Box ref={watch} sx={{ height }}>
      <Suspense fallback={<Loading />}>{wasSeen && <AssetMap points={points} height={height} />}</Suspense>
    </Box>
  );
}
