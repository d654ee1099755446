import type { ReactNode } from 'react';
import { KevChip } from '../ui/chips.tsx';
import { Row } from '../ui/layout.tsx';
import { Truncated } from '../ui/text.tsx';

/** The name of a check or CVE in a table's cell. */
export const NameWithKev = ({ name, kev }: { name: string; kev: boolean }): ReactNode => (
  <Row>
    <Truncated title={name} sx={{ fontWeight: 500 }}>
      {name}
    </Truncated>
    {kev && <KevChip />}
  </Row>
);
