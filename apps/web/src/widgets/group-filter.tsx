import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { ChoiceFilter } from '../ui/filters/index.ts';

/** Sets `userGroupID`. It shows only if there are groups. */
export function GroupFilter(): ReactNode {
  const groups = useQuery(trpc.groups.list.queryOptions({ size: MAX_PAGE_SIZE })).data?.data ?? [];
  if (groups.length === 0) return null;
  return (
    <ChoiceFilter isMultiple name="userGroupID" label="Group" options={groups.map(({ id, name }) => [id, name])} />
  );
}
