import { Box, Stack, Tab, Tabs, Typography } from '@mui/material';
import { ArrowLeft, Link2, X } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { useSession } from '../../api/session.ts';
import { linkTo } from '../../api/tenant.ts';
import { CopyButton } from '../copy.tsx';
import { IconAction } from '../icon-action.tsx';
import { Row, Spacer } from '../layout.tsx';
import { TabLabel } from '../page.tsx';
import { OwnParams } from '../param-store.tsx';
import { Loaded, type LoadedProps, Loading, type QueryLike } from '../states.tsx';
import { Muted } from '../text.tsx';
import { HAIRLINE } from '../theme/colours.ts';
import { GUTTERS, PHONE } from '../theme/phone.ts';
import { Steps } from './steps.tsx';
import { DRAWER_SCROLLER, useDrawer } from './use-drawer.ts';
import { usePlace } from './use-place.ts';

export interface DrawerTab {
  label: string;
  count?: number;
  content: ReactNode;
}

interface Props {
  /** What sort of thing this is, such as "Issue". */
  kind: ReactNode;
  title?: ReactNode;
  /** The path that "Copy link" gives. */
  link?: string;
  actions?: ReactNode;
  /** Badges and facts under the title. */
  summary?: ReactNode;
  /** False entries are left out. */
  tabs?: (DrawerTab | false)[];
  children?: ReactNode;
}

const BAR = {
  flexShrink: 0,
  minHeight: 48,
  pr: 1.5,
  gap: 0.5,
  borderBottom: HAIRLINE,
  [PHONE]: { flexWrap: 'wrap', pl: 1.5, py: 1 },
};
const ACTIONS = { mr: 0.5, [PHONE]: { order: 1, flexBasis: '100%', flexWrap: 'wrap', '&:empty': { display: 'none' } } };

export function DrawerPage({ kind, title, link, actions, summary, tabs = [], children }: Props): ReactNode {
  const { stack, back, close } = useDrawer();
  const { tenant } = useSession();
  const place = usePlace();
  const offered = tabs.filter((tab) => tab !== false);
  const current = offered.find(({ label }) => label === place.tab) ?? offered[0];

  return (
    <>
      <Row sx={{ pl: stack.length > 1 ? 2 : 3, ...BAR }}>
        {stack.length > 1 && <IconAction label="Back" icon={ArrowLeft} onClick={back} />}
        <Muted sx={{ fontWeight: 500 }}>{kind}</Muted>
        <Spacer />
        <Row sx={ACTIONS}>{actions}</Row>
        {stack.length === 1 && <Steps />}
        <CopyButton
          label="Copy link"
          icon={Link2}
          text={linkTo(link ? place.linkFrom(link) : location.href, tenant?.id)}
        />
        <IconAction label="Close" icon={X} onClick={close} />
      </Row>
      <Box className={DRAWER_SCROLLER} sx={{ flex: 1, overflowY: 'auto', ...GUTTERS }}>
        {title && (
          <Stack spacing={1} sx={{ pt: 2, pb: 1 }}>
            <Typography variant="h1" component="h2" sx={{ overflowWrap: 'anywhere' }}>
              {title}
            </Typography>
            {summary}
          </Stack>
        )}
        {current && (
          <Tabs
            value={current.label}
            slotProps={{ list: { style: { gap: offered.length > 10 ? 14 : undefined } } }}
            onChange={(_, label: string) => place.setTab(label)}
            sx={{ position: 'sticky', top: 0, zIndex: 3, bgcolor: 'background.paper', borderBottom: HAIRLINE }}
          >
            {offered.map(({ label, count }) => (
              <Tab key={label} value={label} label={<TabLabel label={label} count={count} />} />
            ))}
          </Tabs>
        )}
        <Stack
          key={current?.label}
          role={current && 'tabpanel'}
          aria-label={current?.label}
          spacing={3}
          useFlexGap
          sx={{ py: 2.5 }}
        >
          <OwnParams name={place.name}>
            <Suspense fallback={<Loading />}>{current?.content ?? children}</Suspense>
          </OwnParams>
        </Stack>
      </Box>
    </>
  );
}

/** Keeps the drawer's buttons on show while its record loads or is not found. */
export function DrawerLoader<Query extends QueryLike<unknown>>({
  kind,
  ...loaded
}: { kind: string } & LoadedProps<Query>): ReactNode {
  const content = <Loaded {...loaded} />;
  return loaded.query.data === undefined ? <DrawerPage kind={kind}>{content}</DrawerPage> : content;
}
