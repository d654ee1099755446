import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ActionMenu } from '../action-menu.tsx';
import { formatCount } from '../format.ts';
import { IconAction } from '../icon-action.tsx';
import { Row, Spacer } from '../layout.tsx';
import { HAIRLINE } from '../theme/colours.ts';
import { NOT_ON_PHONE } from '../theme/phone.ts';
import { useViewParams } from '../view-params.tsx';

const PAGE_SIZES = [10, 25, 50, 100];

/** Spread it into the list's query, and hand it to the table. */
export interface Paging<Order extends string | undefined = string | undefined> {
  page: number;
  size: number;
  orderBy: Order;
}

/** The page, size and sort in the URL. Only the usual order and those of the columns are taken from it. */
export function usePaging<const Order extends string | undefined = undefined>({
  orderBy,
  columns = [],
  size = 25,
}: {
  orderBy?: Order;
  columns?: readonly ({ header: string; sort?: string } | false)[];
  size?: number;
} = {}): Paging<Order> {
  const params = useViewParams();
  const fields = columns.flatMap((column) => (column && column.sort ? column.sort.replace(/^-/, '') : []));
  return {
    page: Math.max(1, Math.floor(params.number('page') || 1)),
    size: PAGE_SIZES.find((offered) => offered === params.number('size')) ?? size,
    orderBy: (params.oneOf(
      'orderBy',
      fields.flatMap((field) => [field, `-${field}`]),
    ) ?? orderBy) as Order,
  };
}

export function Pager({ paging: { page, size }, total }: { paging: Paging; total: number }): ReactNode {
  const { set } = useViewParams();
  const last = Math.max(1, Math.ceil(total / size));
  const go = (to: number) => () => set({ page: to > 1 ? to : null });
  useEffect(() => {
    if (page > last) set({ page: last });
  }, [page, last, set]);

  return (
    <Row
      sx={{
        gap: 0.25,
        flexShrink: 0,
        height: 40,
        pl: 1.5,
        pr: 1,
        borderTop: HAIRLINE,
        color: 'text.secondary',
        fontSize: 12.5,
      }}
    >
      <output style={{ whiteSpace: 'nowrap' }}>
        {formatCount(Math.min(total, (page - 1) * size + 1))}–{formatCount(Math.min(total, page * size))} of{' '}
        {formatCount(total)}
      </output>
      <Spacer />
      {total > Math.min(...PAGE_SIZES) && (
        <Row sx={{ gap: 0.25, '& .MuiButton-root': { border: 0, color: 'inherit', fontWeight: 400 } }}>
          <ActionMenu
            label={`${size} per page`}
            actions={PAGE_SIZES.map((offered) => ({
              label: `${offered}`,
              isChecked: offered === size,
              onClick: () => set({ size: offered }),
            }))}
          />
          <IconAction sx={NOT_ON_PHONE} label="First page" icon={ChevronsLeft} disabled={page <= 1} onClick={go(1)} />
          <IconAction label="Previous page" icon={ChevronLeft} disabled={page <= 1} onClick={go(page - 1)} />
          <IconAction label="Next page" icon={ChevronRight} disabled={page >= last} onClick={go(page + 1)} />
          <IconAction
            sx={NOT_ON_PHONE}
            label="Last page"
            icon={ChevronsRight}
            disabled={page >= last}
            onClick={go(last)}
          />
        </Row>
      )}
    </Row>
  );
}
