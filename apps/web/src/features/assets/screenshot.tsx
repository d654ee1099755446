import { Box, Skeleton } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { ImageOff } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { requestHeaders } from '../../api/tenant.ts';
import { EmptyState } from '../../ui/states.tsx';

/** An `img` cannot send the tenant's header, so the picture is fetched. */
async function fetchPicture(id: string): Promise<Blob> {
  const reply = await fetch(`/api/screenshots/${id}`, { headers: requestHeaders() });
  if (!reply.ok) throw new Error(`The server answered with status ${reply.status}.`);
  return reply.blob();
}

export function Screenshot({ id, url }: { id: string; url: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['screenshot', id],
    queryFn: () => fetchPicture(id),
    staleTime: 'static',
  });
  return (
    <Box sx={{ aspectRatio: '16 / 10', overflow: 'hidden' }}>
      {error && <EmptyState icon={ImageOff} title="The screenshot could not be loaded" />}
      {!error && !data && <Skeleton variant="rectangular" height="100%" />}
      {data && <Picture key={id} content={data} url={url} />}
    </Box>
  );
}

function Picture({ content, url }: { content: Blob; url: string }): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const source = URL.createObjectURL(content);
      image.setAttribute('src', source);
      return () => URL.revokeObjectURL(source);
    },
    [content],
  );
  return (
    <img
      ref={show}
      alt={`The page at ${url}`}
      style={{ display: 'block', width: '100%', height: '100%', objectFit: 'contain', objectPosition: 'top' }}
    />
  );
}
