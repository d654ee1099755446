import { Box } from '@mui/material';
import cytoscape, { type Core, type EventObjectNode } from 'cytoscape';
import { Plus } from 'lucide-react';
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';
import { useScheme } from '../../ui/theme/use-scheme.ts';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { type Drawing, stylesheetOf } from './drawing.ts';
import { type Point, simulate } from './forces.ts';
import { place, play } from './motion.ts';

const PADDING = 32;
const READABLE_ZOOM = 0.7;
const ICON_ZOOM = 0.375;

/** A discovery path tells nothing without both its ends, so a small graph may shrink further. */
const FEW_BOXES = 20;
const LEGIBLE_ZOOM = 0.5;

export interface CanvasControl {
  recentre: () => void;
  picture: () => Blob | undefined;
}

/** Shows the whole graph if that stays readable, and otherwise what is marked, or the start of a tree. */
function frame(view: Core, isTree: boolean): void {
  view.resize().fit(undefined, PADDING);
  if (view.zoom() > 1.1) view.zoom(1.1).center();
  if (view.zoom() >= (view.nodes().length <= FEW_BOXES ? LEGIBLE_ZOOM : READABLE_ZOOM) || view.nodes().empty()) return;
  const marked = view.nodes('.marked');
  view.zoom(READABLE_ZOOM).center(marked.empty() ? undefined : marked.first());
  const isWider = view.nodes().renderedBoundingBox().w + 2 * PADDING > view.width();
  if (isTree && marked.empty()) view.pan({ x: isWider ? PADDING : view.pan().x, y: PADDING });
}

const hideFarIcons = (view: Core): void => void view.nodes().toggleClass('far', view.zoom() <= ICON_ZOOM);

interface Props {
  label: string;
  drawing: Drawing;
  /** The view is framed again when this changes, and otherwise stays where the user left it. */
  framing: string;
  onTap: (id: string) => void;
  ref: Ref<CanvasControl>;
}

export function GraphCanvas({ label, drawing, framing, onTap, ref }: Props): ReactNode {
  const scheme = useScheme();
  const container = useRef<HTMLDivElement>(null);
  const icons = useRef<HTMLDivElement>(null);
  const view = useRef<Core>(null);
  const framed = useRef<string>(undefined);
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
    created.on('zoom', () => hideFarIcons(created));
    framed.current = undefined;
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
    const shown = view.current;
    if (!shown) return undefined;
    const isAfresh = framed.current !== framing;
    framed.current = framing;
    const before = new Map<string, Point>(isAfresh ? [] : shown.nodes().map((node) => [node.id(), node.position()]));
    const isUnchanged = drawing.loose?.length === before.size && drawing.loose.every(({ id }) => before.has(id));
    // Boxes stay still when only their issues have changed.
    const ticks = isUnchanged ? [before] : drawing.loose && simulate(drawing.loose, before);
    shown.elements().remove();
    shown.add(structuredClone(drawing.elements));
    place(shown, ticks?.at(-1));
    if (isAfresh) frame(shown, !ticks);
    hideFarIcons(shown);
    return ticks && play(shown, ticks);
  }, [drawing, framing]);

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
