import { minutes } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { api, queryClient, trpc } from '../../api/client.ts';
import { useCan, useSession } from '../../api/session.ts';
import { useStored } from '../use-stored.ts';

interface View {
  name: string;
  filters: string;
  /** Absent while only this browser has it. */
  id?: string;
  isShared?: boolean;
}

/** Another browser may have brought a different view of the same name. */
function freeName({ name, filters }: View, taken: View[]): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name} (${count})`;
    if (!taken.some((view) => !view.isShared && view.name === candidate && view.filters !== filters)) return candidate;
  }
}

/** A table's saved views. Any that this browser still holds are moved to the server, and shown until that has worked. */
export function useViews(table: string): View[] {
  const can = useCan();
  const [local, setLocal] = useStored<View[]>(`views.${useSession().tenant?.id}.${table}`, []);
  const { data, isFetchedAfterMount } = useQuery(
    trpc.savedViews.list.queryOptions(undefined, {
      enabled: can('view', 'SavedQuery'),
      staleTime: local.length > 0 ? 0 : minutes(1),
    }),
  );
  const stored = data?.filter((view) => view.table === table) ?? [];

  const move = useEffectEvent(async () => {
    const taken: View[] = [...stored];
    for (const view of local)
      taken.push(await api.savedViews.save.mutate({ table, name: freeName(view, taken), filters: view.filters }));
    await queryClient.invalidateQueries(trpc.savedViews.list.queryFilter());
    setLocal([]);
  });
  const isMoving = local.length > 0 && data !== undefined && isFetchedAfterMount && can('add', 'SavedQuery');
  useEffect(() => {
    // After a failure they stay in the browser, for the next visit to try again.
    if (isMoving) move().catch(() => undefined);
  }, [isMoving, table]);

  return [...stored, ...local.filter(({ name }) => !stored.some((view) => view.name === name))];
}
