import { discoveryFeeds } from './discovery/index.ts';
import type { Feed } from './framework/feed.ts';

export const feeds: Feed[] = [...discoveryFeeds];
