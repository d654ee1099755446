import { z } from 'zod';

/** Best first. */
export const gradeLetter = z.enum(['A', 'B', 'C', 'D', 'F']);
export type GradeLetter = z.output<typeof gradeLetter>;

const gradeCause = z.enum(['exploited', 'critical', 'high', 'unconfirmed', 'medium', 'unchecked', 'stale']);
export type GradeCause = z.output<typeof gradeCause>;

export const grade = z.object({
  grade: gradeLetter.nullable().describe('Null when nothing was checked, unless what is known already earns D or F.'),
  summary: z.string(),
  limits: z
    .array(z.object({ cause: gradeCause, grade: gradeLetter, count: z.int(), text: z.string() }))
    .describe('All that keeps the grade below A, worst first, each with the best grade that it allows.'),
  accepted: z.int().describe('Issues whose risk was accepted. They do not count.'),
});
export type Grade = z.output<typeof grade>;
