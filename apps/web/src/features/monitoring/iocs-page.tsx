import type { ReactNode } from 'react';
import { IocTable } from './ioc-table.tsx';
import { MonitoringPage } from './monitoring-page.tsx';

export default function IocsPage(): ReactNode {
  return (
    <MonitoringPage description="Your own names and addresses that a threat feed lists.">
      {(monitoring) => <IocTable monitoring={monitoring} />}
    </MonitoringPage>
  );
}
