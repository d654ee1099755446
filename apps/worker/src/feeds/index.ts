import type { Feed } from './framework/feed.ts';

export const feeds: Feed[] = [];
