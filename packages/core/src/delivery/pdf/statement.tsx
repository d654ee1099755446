/** @jsxRuntime automatic */
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import { Letterhead, Sheet } from './masthead.tsx';
import { type Column, count, Heading, Host, Note, Table, timeOf, TONES } from './parts.tsx';
import type { StatementContent } from './statement-file.ts';
import { styles } from './style.ts';
import { Mono, renderPdf } from './text.tsx';

const KIND = 'Statement of what was checked';

const LAST_CHECKED = {
  header: 'Last checked',
  width: 76,
  cell: ({ seenAt }: { seenAt?: string }) => (seenAt ? timeOf(seenAt) : 'Not on record'),
};

const ASSET_COLUMNS: Column<StatementContent['assets'][number]>[] = [
  { header: 'Asset', width: 160, cell: (row) => <Host {...row} /> },
  {
    header: 'Why it is clear',
    cell: ({ evidence, wasAffected }) => evidence + (wasAffected ? ' It was affected earlier.' : ''),
  },
  LAST_CHECKED,
];

const HOST_COLUMNS: Column<StatementContent['hosts'][number]>[] = [
  { header: 'Name or address', cell: ({ value }) => <Mono>{value}</Mono> },
  LAST_CHECKED,
];

function Statement({ content }: { content: StatementContent }): ReactNode {
  const { generatedAt, lookedFor, result, assets, assetsCount, hosts, hasMoreHosts } = content;
  return (
    <Sheet content={content}>
      <Letterhead content={content} kind={KIND} scope={`As of ${timeOf(generatedAt)}. All times are UTC.`} />
      <View style={{ padding: 10, borderRadius: 4, backgroundColor: TONES.good.fill }}>
        <Text style={{ fontSize: 12, fontWeight: 600, color: TONES.good.text, marginBottom: 4 }}>Not found</Text>
        <Text style={styles.prose}>{`We looked for ${lookedFor}. ${result}`}</Text>
      </View>
      <Heading>Where it could have been</Heading>
      {assetsCount > assets.length && <Note>{`The first ${count(assets.length)} of ${count(assetsCount)}.`}</Note>}
      {assets.length > 0 ? (
        <Table columns={ASSET_COLUMNS} rows={assets} />
      ) : (
        <Note>No host showed it in any version.</Note>
      )}
      <Heading>Hosts that were checked</Heading>
      {hasMoreHosts && <Note>{`The first ${count(hosts.length)}.`}</Note>}
      <Table columns={HOST_COLUMNS} rows={hosts} />
      <View wrap={false}>
        <Heading>What this statement covers</Heading>
        <Note>
          It covers what these hosts showed to a scanner at the times given, and what was published about the flaw by
          the date above. It does not cover hosts that are not known to us, software that cannot be seen from the
          network, or changes made since. It does not say that the hosts were never attacked, or that they have no other
          flaws.
        </Note>
      </View>
    </Sheet>
  );
}

export const renderStatement = (content: StatementContent): Promise<Buffer> =>
  renderPdf(`${KIND}: ${content.name}`, content, <Statement content={content} />);
