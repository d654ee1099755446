import { CVE_FEED } from '@foreshore/shared/schemas/feeds';
import { minutes, seconds } from '@foreshore/shared/time';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { trpc } from './client.ts';
import type { Output } from './types.ts';

type Feeds = Output<'feeds', 'list'>;
export type Feed = Feeds['data'][number];

export function useFeeds(): UseQueryResult<Feeds, unknown> {
  return useQuery(
    trpc.feeds.list.queryOptions(
      { size: 100 },
      {
        refetchInterval: ({ state }) =>
          state.data?.data.some((feed) => feed.state === 'syncing') ? seconds(2) : minutes(1),
      },
    ),
  );
}

/** The feed without which nothing can be said of CVEs. Undefined while loading. */
export const useCveFeed = (): Feed | undefined => useFeeds().data?.data.find(({ name }) => name === CVE_FEED);
