import { z } from 'zod';
import { email } from './accounts.ts';

export const MAX_CONTACTS = 50;

const contact = z.object({ email, name: z.string().trim().max(200).optional() });
export type Contact = z.output<typeof contact>;

export const contacts = z.array(contact).max(MAX_CONTACTS);
