import { RATINGS } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { Button, Paper } from '@mui/material';
import { Camera, Focus, Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { saveFile } from '../../api/download.ts';
import { Dot } from '../../ui/chips.tsx';
import { useDrawer } from '../../ui/drawer/index.ts';
import { SearchFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { capitalised, fileTimestamp } from '../../ui/format.ts';
import { IconAction } from '../../ui/icon-action.tsx';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Mono, Muted, Truncated } from '../../ui/text.tsx';
import { HAIRLINE } from '../../ui/theme/colours.ts';
import { NOT_ON_PHONE } from '../../ui/theme/phone.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { drawingOf, type Graph } from './drawing.ts';
import { forestOf } from './forest.ts';
import { type CanvasControl, GraphCanvas } from './graph-canvas.tsx';
import { layOut } from './layout.ts';

const MAX_MATCHES = 30;

interface Props {
  graph: Graph;
  /** Where the tree starts, if not at the roots. */
  startId?: string;
  /** An asset that always shows, marked, with the methods that led to it. */
  focusId?: string;
  filters?: ReactNode;
  /** The graph is still that of the filters before. */
  isStale?: boolean;
  height: number | string;
}

function useFullScreen(): [boolean, (isOn: boolean) => void] {
  const [isOn, setOn] = useState(false);
  useEffect(() => {
    if (!isOn) return undefined;
    // Taken before the drawer sees it, which would close.
    const leave = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      setOn(false);
    };
    addEventListener('keydown', leave, true);
    return () => removeEventListener('keydown', leave, true);
  }, [isOn]);
  return [isOn, setOn];
}

export function GraphView({ graph, startId, focusId, filters, isStale, height }: Props): ReactNode {
  const drawer = useDrawer();
  const params = useViewParams();
  const search = params.text('search')?.trim().toLowerCase();
  const canvas = useRef<CanvasControl>(null);
  const [clicks, setClicks] = useState<string[]>([]);
  const [isFullScreen, setFullScreen] = useFullScreen();

  const forest = useMemo(() => forestOf(graph, startId), [graph, startId]);
  const matches = useMemo(
    () => forest.all.filter(({ node }) => (search ? node.value.toLowerCase().includes(search) : node.id === focusId)),
    [forest, search, focusId],
  );
  // A discovery path is read from one end to the other, which a tree shows best.
  const isTree = focusId ? params.text('tree') !== '0' : params.flag('tree') === true;
  const drawing = useMemo(() => {
    const revealed = matches.slice(0, MAX_MATCHES);
    const marked = new Set(matches.map(({ node }) => node.id));
    const isLabelled = isTree && Boolean(focusId);
    return drawingOf(layOut(forest, { clicks, revealed }), graph.edges, { marked, isTree, isLabelled });
  }, [graph, forest, clicks, matches, focusId, isTree]);

  function activate(id: string): void {
    if (!graph.nodes.some((node) => node.id === id)) return setClicks([...clicks, id]);
    setFullScreen(false);
    drawer.open('asset', id);
  }

  function savePicture(): void {
    const picture = canvas.current?.picture();
    if (picture) saveFile(picture, `foreshore_graph_${fileTimestamp()}.png`);
  }

  const first = search ? matches[0]?.node : undefined;
  const size = isFullScreen ? { position: 'fixed' as const, inset: 0, zIndex: 'drawer', borderRadius: 0 } : { height };
  return (
    <Paper variant="outlined" sx={{ display: 'flex', flexDirection: 'column', overflow: 'hidden', ...size }}>
      <Row sx={{ gap: 0.75, p: 1, py: '7px', borderBottom: HAIRLINE }}>
        <SearchFilter name="search" label="Find an asset" />
        {filters}
        <ToggleFilter isOnByDefault={Boolean(focusId)} name="tree" label="As a tree" />
        {search && (
          <Muted as="output" sx={{ ml: 0.5 }}>
            {plural(matches.length, 'match', 'matches')}
          </Muted>
        )}
        {first && (
          <Button size="small" variant="text" onClick={() => activate(first.id)}>
            <Truncated sx={{ maxWidth: 260 }}>
              Open <Mono>{first.value}</Mono>
            </Truncated>
          </Button>
        )}
        <Spacer />
        <IconAction label="Re-center" icon={Focus} onClick={() => canvas.current?.recentre()} />
        <IconAction label="Take screenshot" icon={Camera} onClick={savePicture} />
        <IconAction
          label={isFullScreen ? 'Leave full screen' : 'Full screen'}
          icon={isFullScreen ? Minimize2 : Maximize2}
          onClick={() => setFullScreen(!isFullScreen)}
        />
      </Row>
      <GraphCanvas
        ref={canvas}
        label={`Graph of ${plural(graph.nodes.length, 'asset')}`}
        drawing={drawing}
        framing={`${params.filters} ${isFullScreen} ${isStale}`}
        onTap={activate}
      />
      <Row
        sx={{
          gap: 1.5,
          flexShrink: 0,
          height: 34,
          px: 1.5,
          fontSize: 12,
          color: 'text.secondary',
          whiteSpace: 'nowrap',
          borderTop: HAIRLINE,
          ...NOT_ON_PHONE,
        }}
      >
        <Truncated>
          {graph.isTruncated
            ? `The nearest ${plural(graph.nodes.length, 'asset')}. Open an asset's Dependency Graph for the rest.`
            : `${plural(graph.nodes.length, 'asset')}. Point at one to see all its links.`}
        </Truncated>
        <Spacer />
        Worst open issue:
        {RATINGS.map((rating) => (
          <Row key={rating} sx={{ gap: 0.5, flexShrink: 0 }}>
            <Dot tone={rating} />
            {capitalised(rating)}
          </Row>
        ))}
      </Row>
    </Paper>
  );
}
