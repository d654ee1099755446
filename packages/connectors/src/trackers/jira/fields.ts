import { days, fromNow } from '@foreshore/shared/time';
import { z } from 'zod';

/** The ticket itself gives these, or Jira does. */
const FILLED = new Set(['project', 'issuetype', 'summary', 'description', 'reporter']);
const PLACEHOLDER = 'Foreshore';

export const fieldMeta = z.object({
  fieldId: z.string(),
  required: z.boolean(),
  hasDefaultValue: z.boolean().optional(),
  schema: z.object({ type: z.string(), items: z.string().optional(), custom: z.string().optional() }).optional(),
  // Jira promises nothing of their form, since an app can add a field of its own.
  allowedValues: z.array(z.unknown()).optional(),
});
type Field = z.output<typeof fieldMeta>;

export interface Filling {
  defaults: Record<string, string | number>;
  /** The user that the token belongs to, as a field takes one. */
  myself: object;
  document: (text: string) => object | string;
}

const scalar = z.union([z.string(), z.number()]);
const label = scalar.optional().catch(undefined);
const option = z.object({ id: label, name: label, value: label });

/** The names by which a user may ask for an allowed value, and how Jira takes it. */
function choiceOf(allowed: unknown): { names: string[]; sent: unknown } {
  const plain = scalar.safeParse(allowed).data;
  const { id, name, value = plain } = option.safeParse(allowed).data ?? {};
  const names = [id, name, value].filter((given) => given !== undefined).map(String);
  return { names, sent: id === undefined ? allowed : { id } };
}

function valueFor({ fieldId, schema, allowedValues }: Field, { defaults, myself, document }: Filling): unknown {
  const wanted = defaults[fieldId];
  const choice = allowedValues
    ?.map(choiceOf)
    .find(({ names }) => wanted === undefined || names.includes(String(wanted)));
  if (choice) return choice.sent;
  switch (schema?.items ?? schema?.type) {
    case 'user':
      return myself;
    case 'number':
      return Number(wanted ?? 0);
    case 'date':
      return wanted ?? fromNow(days(30)).toISOString().slice(0, 10);
    case 'datetime':
      return wanted ?? fromNow(days(30)).toISOString().replace('Z', '+0000');
    default: {
      const text = String(wanted ?? PLACEHOLDER);
      return fieldId === 'environment' || schema?.custom?.endsWith(':textarea') ? document(text) : text;
    }
  }
}

/** Values for the fields that a project demands and has no default for, and for those that the user gave one. */
export function requiredValues(fields: Field[], filling: Filling): Record<string, unknown> {
  return Object.fromEntries(
    fields
      .filter(
        ({ fieldId, required, hasDefaultValue }) =>
          !FILLED.has(fieldId) && ((required && !hasDefaultValue) || fieldId in filling.defaults),
      )
      .map((field) => [
        field.fieldId,
        field.schema?.type === 'array' ? [valueFor(field, filling)] : valueFor(field, filling),
      ]),
  );
}
