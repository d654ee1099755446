import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Loaded } from '../../ui/states.tsx';
import { IocTable } from './ioc-table.tsx';
import { useMonitoring } from './monitoring-page.tsx';

export default function IocsTab({ asset }: { asset: Asset }): ReactNode {
  return <Loaded query={useMonitoring()}>{(monitoring) => <IocTable asset={asset} monitoring={monitoring} />}</Loaded>;
}
