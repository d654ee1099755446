import { LOOKALIKE_KINDS } from '@foreshore/shared/schemas/lookalikes';
import type { ReactNode } from 'react';
import type { Output } from '../../../api/types.ts';
import { Row } from '../../../ui/layout.tsx';
import type { Column } from '../../../ui/table/index.ts';
import { Mono, Muted, RelativeTime, Truncated, Unknown } from '../../../ui/text.tsx';

type Lookalike = Output<'lookalikes', 'list'>['data'][number];

const NotKnown = ({ problem }: Pick<Lookalike, 'problem'>): ReactNode => (
  <Muted title={problem ?? undefined}>Unknown</Muted>
);

function Records({ values, problem }: { values: string[] | null; problem: string | null }): ReactNode {
  if (!values) return <NotKnown problem={problem} />;
  if (values.length === 0) return <Muted>None</Muted>;
  return (
    <Row title={values.join('\n')}>
      <Truncated>
        <Mono>{values[0]}</Mono>
      </Truncated>
      {values.length > 1 && <Muted>+{values.length - 1}</Muted>}
    </Row>
  );
}

const recordsColumn = (header: string, field: 'mailServers' | 'addresses' | 'nameServers'): Column<Lookalike> => ({
  header,
  width: 170,
  cell: (row) => <Records values={row[field]} problem={row.problem} />,
});

/** The punycode is shown too, since a homoglyph is made to look like the real name. */
const Name = ({ value, unicode }: Pick<Lookalike, 'value' | 'unicode'>): ReactNode => (
  <Mono title={value}>
    {unicode} {unicode !== value && <Muted>{value}</Muted>}
  </Mono>
);

export const COLUMNS: Column<Lookalike>[] = [
  { header: 'Domain', sort: 'value', cell: ({ value, unicode }) => <Name value={value} unicode={unicode} /> },
  { header: 'Kind', width: 110, cell: ({ kind }) => LOOKALIKE_KINDS[kind] },
  { header: 'Resembles', width: 160, cell: ({ root }) => <Mono title={root.value}>{root.value}</Mono> },
  {
    header: 'Registered',
    sort: '-registeredAt',
    width: 124,
    cell: ({ registeredAt, problem }) =>
      registeredAt ? <RelativeTime value={registeredAt} /> : <NotKnown problem={problem} />,
  },
  recordsColumn('Mail', 'mailServers'),
  { ...recordsColumn('Web', 'addresses'), width: 140 },
  { ...recordsColumn('Name servers', 'nameServers'), isOptional: true },
  { header: 'Registrar', width: 160, isOptional: true, cell: ({ registrar }) => registrar ?? <Unknown /> },
  {
    header: 'Found',
    sort: '-firstSeenAt',
    width: 124,
    isOptional: true,
    cell: ({ firstSeenAt }) => <RelativeTime value={firstSeenAt} />,
  },
];
