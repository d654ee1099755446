import { type ReactNode, useState } from 'react';
import { TextInput } from '../../ui/form.tsx';
import { dayOf } from '../../ui/format.ts';

/** The end of the chosen day in epoch seconds, or undefined if none was chosen. */
export const endOf = (day: string): number | undefined =>
  day ? new Date(`${day}T23:59:59`).getTime() / 1000 : undefined;

export function ExpiryInput({ name, hint }: { name: string; hint: string }): ReactNode {
  const [today] = useState(() => dayOf(new Date()));
  return <TextInput name={name} label="Until (optional)" hint={hint} type="date" inputProps={{ min: today }} />;
}
