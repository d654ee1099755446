import { Box, Tab, Tabs, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { formatCount } from './format.ts';
import { Row, Spacer } from './layout.tsx';
import { Link } from './link.tsx';
import { Muted, Truncated } from './text.tsx';
import { HAIRLINE } from './theme/colours.ts';
import { GUTTERS, NOT_ON_PHONE, PHONE } from './theme/phone.ts';

export interface PageTab {
  label: string;
  to: string;
  count?: number;
}

export const TabLabel = ({ label, count }: { label: string; count?: number }): ReactNode => (
  <>
    {label}
    {count !== undefined && <Muted sx={{ fontSize: 12, fontWeight: 400 }}>{formatCount(count)}</Muted>}
  </>
);

function PageTabs({ tabs }: { tabs: PageTab[] }): ReactNode {
  const { pathname } = useLocation();
  const current = tabs.findLast(({ to }) => `${pathname}/`.startsWith(`${to.split('?')[0]}/`));
  return (
    <Tabs value={current?.to ?? false} sx={{ borderBottom: HAIRLINE, mb: 1.5, mt: -1 }}>
      {tabs.map((tab) => (
        <Tab key={tab.to} component={Link} to={tab.to} value={tab.to} label={<TabLabel {...tab} />} />
      ))}
    </Tabs>
  );
}

interface Props {
  title: string;
  besideTitle?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  tabs?: PageTab[];
  children: ReactNode;
}

/** A table that is all of the page scrolls by itself, so that its header and paging stay in view. */
const BODY = {
  display: 'flex',
  flexDirection: 'column',
  gap: 1.5,
  flex: 1,
  minHeight: 0,
  px: 3,
  pb: 2,
  overflow: 'auto',
  '& > *': { flexShrink: 0 },
  '& > .data-table:only-child, & > .MuiAlert-root + .data-table:last-child': { flexShrink: 1, minHeight: 0 },
  [PHONE]: { px: 1.5, flex: 'none', overflow: 'visible' },
};

export function Page({ title, besideTitle, description, actions, tabs, children }: Props): ReactNode {
  return (
    <>
      <Box sx={GUTTERS}>
        <Row sx={{ minHeight: 56, [PHONE]: { flexWrap: 'wrap', py: 1 } }}>
          <Typography variant="h1" sx={{ whiteSpace: 'nowrap', [PHONE]: { whiteSpace: 'normal' } }}>
            {title}
          </Typography>
          {besideTitle}
          <Truncated sx={{ color: 'text.secondary', ml: 0.5, pt: '3px', ...NOT_ON_PHONE }}>{description}</Truncated>
          <Spacer />
          {actions}
        </Row>
        {tabs && <PageTabs tabs={tabs} />}
      </Box>
      <Box sx={BODY}>{children}</Box>
    </>
  );
}
