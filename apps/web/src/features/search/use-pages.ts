import { uniqueBy } from '@foreshore/shared/collections';
import { Building2, CircleUser, PanelTop } from 'lucide-react';
import { useCan, useSession } from '../../api/session.ts';
import { FEATURES } from '../../app/features.ts';
import { useSlot } from '../../app/slots.tsx';
import type { Result } from './use-results.ts';

const ROUTES = FEATURES.flatMap(({ routes = [] }) => routes)
  .filter(({ layout = 'shell' }) => layout === 'shell')
  .map((route) => ({ ...route, path: route.path.replaceAll(/\/:\w+\?/g, '') }))
  .filter(({ path }) => !/:|callback/.test(path));

const group = 'Pages';

/** The sidebar's entries, and for a text every page and customer that it names and the user may open. */
export function usePages(text: string): Result[] {
  const can = useCan();
  const session = useSession();
  const entries = useSlot('nav').map(({ label, icon, path }) => ({ group, label, icon, to: path }));
  const accountTabs = useSlot('accountTabs');
  if (!text) return entries;

  const isDemo = 'isDemo' in session && session.isDemo;
  const routes = ROUTES.filter((route) => (!route.can || can(...route.can)) && !(route.isHiddenInDemo && isDemo)).map(
    ({ title, path }) => ({
      group,
      label: title.split(' | ').toReversed().join(' › '),
      icon: entries.find(({ to }) => path.startsWith(`${to}/`))?.icon ?? PanelTop,
      to: path,
    }),
  );
  const account = isDemo
    ? []
    : accountTabs.map(({ label, path }) => ({
        group,
        label: `Account › ${label}`,
        icon: CircleUser,
        to: `/account/${path}`,
      }));
  const customers = session.tenants
    .filter(({ id }) => id !== session.tenant?.id)
    .map(({ id, name }) => ({ group: 'Customers', label: name, icon: Building2, to: `/?tenant=${id}` }));

  const words = text.toLowerCase().split(/\s+/);
  const named = (results: Result[]): Result[] =>
    results.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word))).slice(0, 6);
  return [...named(uniqueBy([...entries, ...routes, ...account], ({ label }) => label)), ...named(customers)];
}
