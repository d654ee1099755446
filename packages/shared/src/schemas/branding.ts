import { z } from 'zod';
import { kilobytes } from '../bytes.ts';

export const MAX_LOGO_BYTES = kilobytes(256);

/** How each format starts, in base64. Mail programs and PDFs show only these two, and neither can hold a script. */
const LOGO_FORMATS = { 'image/png': 'iVBORw0KGgo', 'image/jpeg': '/9j/' };
export const LOGO_TYPES = Object.keys(LOGO_FORMATS);

const logo = z
  .string()
  .max(Math.ceil(MAX_LOGO_BYTES / 3) * 4 + 'data:image/jpeg;base64,'.length, 'The logo must be at most 256 KB.')
  .describe('A PNG or JPEG of at most 256 KB, in base64 or as a data URL.')
  .transform((text, context) => {
    const content = text.replace(/^data:[\w/+.-]*;base64,/, '');
    const [type] = Object.entries(LOGO_FORMATS).find(([, start]) => content.startsWith(start)) ?? [];
    if (type && z.base64().safeParse(content).success) return `data:${type};base64,${content}`;
    context.addIssue('The logo must be a PNG or JPEG image.');
    return z.NEVER;
  });

export const styleChange = z
  .object({
    isActive: z.boolean(),
    name: z
      .string()
      .trim()
      .min(1)
      .max(60)
      .regex(/^\P{Cc}*$/u, 'The name must be one line.')
      .nullable(),
    logo: logo.nullable(),
    color: z
      .string()
      .regex(/^#[0-9a-fA-F]{6}$/, 'Enter a colour such as #0F766E.')
      .nullable(),
  })
  .partial();
export type StyleChange = z.output<typeof styleChange>;

export const styleConfig = z.object({
  isActive: z.boolean(),
  name: z.string().nullable(),
  logo: z.string().nullable().describe('A data URL.'),
  color: z.string().nullable(),
});
export type StyleConfig = z.output<typeof styleConfig>;

/** What is shown: the tenant's style, over the provider's, over the product's own. */
export const brand = styleConfig.extend({ name: z.string() });
export type Brand = z.output<typeof brand>;
