import { z } from 'zod';

export const demoInfo = z.object({
  email: z.string(),
  password: z.string().describe('Of the read-only account. It is no secret.'),
  isReady: z.boolean().describe('False until the first scan has ended and the history has been generated.'),
});

export const repair = z.object({
  id: z.string(),
  name: z.string().describe('The machine, by its name in DNS.'),
  action: z.string(),
  alertId: z.string().describe('An issue that it fixes.'),
  isApplied: z.boolean(),
});
export type Repair = z.output<typeof repair>;

export const practice = z.object({
  spareDomain: z.string().describe('A domain with machines of its own, which nobody has added.'),
  repairs: z.array(repair),
});

export const textRecord = z.object({
  domain: z.string().trim().min(1, 'Enter a domain.').max(253),
  value: z
    .string()
    .trim()
    .regex(/^[ -~]{1,255}$/, 'Enter 1 to 255 printable ASCII characters.'),
});
