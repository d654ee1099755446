import { z } from 'zod';

export const CONTACT_CHANNELS = { sales: 'Sales', service: 'Service Desk' };
export const MAX_CONTACT_LENGTH = 500;

export const contactForm = z.object({
  channel: z.enum(['sales', 'service'], 'Department is required.'),
  message: z
    .string()
    .trim()
    .min(1, 'Message is required.')
    .min(10, 'Message must be at least 10 characters.')
    .max(MAX_CONTACT_LENGTH, `Message must be at most ${MAX_CONTACT_LENGTH} characters.`),
  data: z
    .object({ userId: z.string().max(100), email: z.string().max(320) })
    .partial()
    .optional()
    .describe('Accepted, but the sender is always the caller.'),
});
export type ContactForm = z.output<typeof contactForm>;
