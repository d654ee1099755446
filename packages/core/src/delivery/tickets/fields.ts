import type { Tracker } from '@foreshore/connectors/trackers';
import { invalid } from '@foreshore/shared/errors';
import { email } from '@foreshore/shared/schemas/accounts';
import { serviceUrl } from '@foreshore/shared/schemas/notifications';
import type { Choice, TrackerField } from '@foreshore/shared/schemas/tickets';
import { z } from 'zod';
import { asUserError } from '../integrations/index.ts';
import type { TrackerConnection } from './connection.ts';

type Field = Omit<TrackerField, 'name'>;

const SCHEMAS = {
  url: serviceUrl,
  email,
  text: z.string(),
  choice: z.string(),
  secret: z.string().regex(/^[ -~]*$/, 'A secret has no accents or line breaks.'),
};

export function fieldIn(fields: Record<string, Field>, name: string): Field {
  const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
  if (!field)
    throw invalid(name, `There is no field ${name}. The fields are: ${Object.keys(fields).join(', ') || 'none'}.`);
  return field;
}

function checked(name: string, { label, type, isOptional }: Field, text: string): string {
  if (!text && !isOptional) throw invalid(name, `${label} is required.`);
  const { data, error } = SCHEMAS[type].safeParse(text);
  if (error) throw invalid(name, error.issues[0]?.message ?? `${label} is not valid.`);
  return data;
}

export function checkedLogin({ login: fields }: Tracker, given: Record<string, string>): Record<string, string> {
  for (const name of Object.keys(given)) fieldIn(fields, name);
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, checked(name, field, given[name]?.trim() ?? '')]),
  );
}

/** `company` is for an option that depends on one. By default it is the one that is saved. */
export async function choicesFor(
  { kind, client, settings }: TrackerConnection,
  name: string,
  company?: string,
): Promise<Choice[]> {
  const field = fieldIn(kind.options, name);
  const within = company ?? settings.options[kind.company.option]?.id ?? '';
  if (field.dependsOnCompany && !within) return [];
  const choices = (await client.choices[name]?.(within).catch(asUserError)) ?? [];
  return choices.toSorted((one, other) => one.name.localeCompare(other.name));
}

/** Returns the function that reads an option as a user gives it: a choice by its id or its name, or else free text. */
export async function optionReader(
  connection: TrackerConnection,
  name: string,
  company?: string,
): Promise<(text: string) => Choice> {
  const field = fieldIn(connection.kind.options, name);
  const choices = await choicesFor(connection, name, company);
  return (text) => {
    const value = checked(name, field, text);
    if (field.type !== 'choice') return { id: value, name: value };
    const byId = choices.find(({ id }) => id === value);
    const [found, other] = byId ? [byId] : choices.filter((one) => one.name.toLowerCase() === value.toLowerCase());
    const sought = `${field.label.toLowerCase()} called ${value}`;
    if (!found) throw invalid(name, `This login sees no ${sought} in ${connection.kind.name}.`);
    if (other)
      throw invalid(name, `There is more than one ${sought}. Give its id, such as ${found.id} or ${other.id}.`);
    return found;
  };
}
