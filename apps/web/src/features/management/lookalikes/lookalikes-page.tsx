import { LOOKALIKE_KINDS, lookalikeKind } from '@foreshore/shared/schemas/lookalikes';
import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { EyeOff, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { downloadCsv } from '../../../api/download.ts';
import { useCan } from '../../../api/session.ts';
import { ChoiceFilter, SearchFilter, ToggleFilter } from '../../../ui/filters/index.ts';
import { IconAction } from '../../../ui/icon-action.tsx';
import { DataTable, targetOf, usePaging } from '../../../ui/table/index.ts';
import { useViewParams } from '../../../ui/view-params.tsx';
import { RootFilter } from '../../../widgets/root-filter.tsx';
import { ManagementPage } from '../management-page.tsx';
import { COLUMNS } from './columns.tsx';
import { NoLookalikes, SearchGaps, SearchNow } from './searches.tsx';

export default function LookalikesPage(): ReactNode {
  const mayChange = useCan()('update', 'Asset');
  const params = useViewParams();
  const paging = usePaging({ orderBy: '-registeredAt', columns: COLUMNS });
  const isDismissed = params.flag('isDismissed') ?? false;
  const filter = {
    isDismissed,
    valueIncludes: params.text('valueIncludes'),
    rootAssetID: params.list('rootAssetID'),
    kind: params.list('kind', lookalikeKind.options),
    hasMail: params.flag('hasMail'),
  };
  const query = useQuery(
    trpc.lookalikes.list.queryOptions({ ...filter, ...paging }, { ...LIST, refetchInterval: seconds(15) }),
  );
  const verb = isDismissed ? 'Restore' : 'Dismiss';
  const change = useMutation(
    trpc.lookalikes[isDismissed ? 'restore' : 'dismiss'].mutationOptions({
      meta: { success: isDismissed ? 'Restored' : 'Dismissed' },
    }),
  );
  return (
    <ManagementPage description="Registered domains that could be taken for yours. They are never scanned.">
      <SearchGaps />
      <DataTable
        label="Lookalikes"
        columns={COLUMNS}
        query={query}
        paging={paging}
        filters={
          <>
            <SearchFilter name="valueIncludes" label="Search lookalikes" />
            <ChoiceFilter isMultiple name="kind" label="Kind" options={LOOKALIKE_KINDS} />
            <RootFilter />
            <ToggleFilter name="hasMail" label="Has mail" />
            <ToggleFilter name="isDismissed" label="Dismissed" />
          </>
        }
        actions={mayChange && <SearchNow />}
        rowActions={({ id, unicode }) =>
          mayChange && (
            <IconAction
              label={`${verb} ${unicode}`}
              icon={isDismissed ? Undo2 : EyeOff}
              onClick={() => change.mutate({ ids: [id] })}
            />
          )
        }
        bulkActions={
          mayChange &&
          ((selection) => (
            <Button
              size="small"
              loading={change.isPending}
              onClick={() => change.mutate(targetOf(selection, filter), { onSuccess: selection.clear })}
            >
              {verb} {plural(selection.count, 'domain')}
            </Button>
          ))
        }
        onExport={() => downloadCsv('/lookalikes', { ...filter, orderBy: paging.orderBy })}
        empty={<NoLookalikes />}
      />
    </ManagementPage>
  );
}
