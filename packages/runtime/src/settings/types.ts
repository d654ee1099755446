import { canonicalAddress, rangeOrAddress } from '@foreshore/shared/values/addresses';
import { z } from 'zod';

export const wholeNumber = (min: number, max: number): z.ZodCoercedNumber => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};

export const oneOf = <const Value extends string>(values: readonly Value[]): z.ZodType<Value> =>
  z.literal(values, { error: `must be one of ${values.join(', ')}` });

export const flag = z.stringbool({ error: 'must be true or false' });

export const urlOf = (...schemes: string[]): z.ZodType<string> =>
  z.string().refine((text) => URL.canParse(text) && schemes.includes(new URL(text).protocol.slice(0, -1)), {
    error: `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
  });

/** CIDR ranges, separated by commas. An address alone is a range of one. */
export const ranges = z.string().transform((text, context) =>
  text
    .split(',')
    .filter((entry) => entry.trim())
    .map((entry) => {
      const range = rangeOrAddress(entry);
      if (!range) context.addIssue(`has "${entry.trim()}", which is not a range such as 10.0.0.0/8`);
      return range ?? '';
    }),
);

/** Addresses, separated by commas. */
export const addresses = z.string().transform((text, context) =>
  text
    .split(',')
    .filter((entry) => entry.trim())
    .map((entry) => {
      const address = canonicalAddress(entry);
      if (!address) context.addIssue(`has "${entry.trim()}", which is not an IP address`);
      return address ?? '';
    }),
);
