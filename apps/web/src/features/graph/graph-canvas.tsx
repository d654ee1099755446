import { Box } from '@mui/material';
import cytoscape, { type Core, type ElementDefinition, type EventObjectNode } from 'cytoscape';
import { Plus } from 'lucide-react';
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';
import { useScheme } from '../../ui/theme/use-scheme.ts';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { stylesheetOf } from './drawing.ts';

const PADDING = 32;
const READABLE_ZOOM = 0.85;

/** A discovery path tells nothing without both its ends, so a small graph may shrink further. */
const FEW_BOXES = 20;
const LEGIBLE_ZOOM = 0.5;

export interface CanvasControl {
  recentre: () => void;
  picture: () => Blob | undefined;
}

/** Shows the whole graph if that stays readable, and otherwise what is marked, or its start. */
function frame(view: Core): void {
  view.resize().fit(undefined, PADDING);
  if (view.zoom() > 1.1) view.zoom(1.1).center();
  if (view.zoom() >= (view.nodes().length <= FEW_BOXES ? LEGIBLE_ZOOM : READABLE_ZOOM) || view.nodes().empty()) return;
  const marked = view.nodes('.marked');
  view.zoom(READABLE_ZOOM).center(marked.empty() ? undefined : marked.first());
  const isWider = view.nodes().renderedBoundingBox().w + 2 * PADDING > view.width();
  if (marked.empty()) view.pan({ x: isWider ? PADDING : view.pan().x, y: PADDING });
}

interface Props {
  label: string;
  elements: ElementDefinition[];
  /** The view is framed again when this changes, and otherwise stays where the user left it. */
  framing: string;
  onTap: (id: string) => void;
  ref: Ref<CanvasControl>;
}

export function GraphCanvas({ label, elements, framing, onTap, ref }: Props): ReactNode {
  const scheme = useScheme();
  const container = useRef<HTMLDivElement>(null);
  const icons = useRef<HTMLDivElement>(null);
  const view = useRef<Core>(null);
  const tap = useEffectEvent(onTap);

  useEffect(() => {
    const created = cytoscape({
      container: container.current,
      minZoom: 0.05,
      maxZoom: 1.3,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    created.on('tap', 'node', ({ target }: EventObjectNode) => tap(target.id()));
    created.on('mouseover mouseout', 'node', ({ target, type }: EventObjectNode) => {
      target.connectedEdges().toggleClass('near', type === 'mouseover');
      created.container()?.style.setProperty('cursor', type === 'mouseover' ? 'pointer' : '');
    });
    view.current = created;
    return () => created.destroy();
  }, []);

  useEffect(() => {
    const drawn = [...(icons.current?.children ?? [])].map((icon): [string, string] => [
      icon.getAttribute('name') ?? '',
      new XMLSerializer().serializeToString(icon),
    ]);
    view.current?.style(stylesheetOf(scheme, drawn));
  }, [scheme]);

  useEffect(() => {
    view.current?.elements().remove();
    view.current?.add(structuredClone(elements));
  }, [elements]);

  useEffect(() => {
    if (view.current && framing) frame(view.current);
  }, [framing]);

  useImperativeHandle(ref, () => ({
    recentre: () => void view.current?.fit(undefined, PADDING),
    picture: () =>
      view.current?.png({ output: 'blob', full: true, bg: scheme.surface, maxWidth: 4000, maxHeight: 8000 }),
  }));

  return (
    <>
      <Box
        component="figure"
        ref={container}
        aria-label={label}
        sx={{ flex: 1, minHeight: 0, m: 0, overflow: 'hidden', cursor: 'grab' }}
      />
      {/* The canvas takes its icons from these. */}
      <div ref={icons} hidden>
        {Object.entries(ASSET_KINDS).map(([type, { icon: Icon }]) => (
          <Icon key={type} name={type} />
        ))}
        <Plus name="group" />
      </div>
    </>
  );
}
