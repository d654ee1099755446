import { z } from 'zod';
import { ranges, urlOf, wholeNumber } from './types.ts';

export const agentSettings = {
  FORESHORE_URL: urlOf('http', 'https').optional().describe('For an agent: where the server is.'),
  FORESHORE_AGENT_TOKEN: z.string().trim().optional().describe("For an agent: its location's token."),
  AGENT_NETWORKS: ranges
    .optional()
    .describe('For an agent: the only ranges that it may scan, whatever the server asks for.'),
  AGENT_BLOCKED_NETWORKS: ranges
    .optional()
    .describe('For an agent: ranges that it never scans, whatever the server asks for.'),
  AGENT_LEASE: wholeNumber(2, 120)
    .default(20)
    .describe(
      'On the server: how many seconds an agent may be out of touch before it stops, and its work is given out again.',
    ),
};
