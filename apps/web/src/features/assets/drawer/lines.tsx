import { unique } from '@foreshore/shared/collections';
import type { ReactNode } from 'react';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Section } from '../../../ui/layout.tsx';
import { Mono } from '../../../ui/text.tsx';

/** One value to a line, or nothing. */
export const lines = (values: string[]): ReactNode =>
  values.length > 0 && <Mono sx={{ whiteSpace: 'pre-line' }}>{values.join('\n')}</Mono>;

/** A registry's address often holds the city and the postal code that it also gives apart, so nothing is said twice. */
export const commaSeparated = (...parts: (string | null | undefined)[]): string =>
  unique(parts.flatMap((part) => (part ? part.split(', ') : []))).join(', ');

/** A section that is left out when nothing in it is known, as registries leave much blank. */
export function Facts({ title, items }: { title: string; items: Record<string, ReactNode> }): ReactNode {
  return (
    Object.values(items).some(Boolean) && (
      <Section title={title}>
        <KeyValues items={items} />
      </Section>
    )
  );
}
