import { truncate } from '@foreshore/shared/text';
import type { ElementDefinition, NodeSingular, StylesheetJson } from 'cytoscape';
import type { Output } from '../../api/types.ts';
import { formatCount } from '../../ui/format.ts';
import { MONO, SANS, type Scheme } from '../../ui/theme/colours.ts';
import { methodName } from '../../widgets/discovery-methods.ts';
import type { Box } from './forces.ts';
import type { Placed } from './layout.ts';

export type Graph = Output<'assets', 'traceDiscoveryBackward'>;
export type GraphNode = Graph['nodes'][number];

const HEIGHT = 26;
const ROW_PITCH = 34;
const GAP = 44;
const LABELLED_GAP = 140;
const CHARACTER_WIDTH = 7.2;
const ICON_AND_PADDING = 40;

function labelOf({ node, folded = 0 }: Placed<GraphNode>): string {
  if (!node) return `${formatCount(folded)} more`;
  const issues = node.directVulnerabilitiesCount;
  return `${truncate(node.value, node.type === 'ssl' ? 11 : 34)}${issues > 0 ? ` · ${formatCount(issues)}` : ''}`;
}

interface Options {
  /** Ids of the assets to mark. */
  marked: Set<string>;
  /** Puts the boxes in columns. Otherwise forces place them. */
  isTree: boolean;
  /** Writes the discovery method on each link. */
  isLabelled: boolean;
}

export interface Drawing {
  elements: ElementDefinition[];
  /** Absent for a tree. */
  loose?: Box[];
}

const widthOf = (box: Placed<GraphNode>): number => labelOf(box).length * CHARACTER_WIDTH + ICON_AND_PADDING;

export function drawingOf(
  placed: Placed<GraphNode>[],
  edges: Graph['edges'],
  { marked, isTree, isLabelled }: Options,
): Drawing {
  const widths: number[] = [];
  for (const box of placed) widths[box.column] = Math.max(widths[box.column] ?? 0, widthOf(box));
  const leftOf = (column: number): number =>
    widths.slice(0, column).reduce((sum, width) => sum + width + (isLabelled ? LABELLED_GAP : GAP), 0);

  const boxes = placed.map((box): ElementDefinition => {
    const { id, node, column, row } = box;
    const width = isTree ? (widths[column] ?? 0) : widthOf(box);
    return {
      data: { id, width, label: labelOf(box), margin: 27 - width },
      position: { x: leftOf(column) + width / 2, y: row * ROW_PITCH * (isLabelled ? 1.8 : 1) },
      classes: [
        node?.type ?? 'group',
        node?.isRoot && 'root',
        node?.highestRating,
        node?.isDependency && 'foreign',
        marked.has(id) && 'marked',
      ]
        .filter(Boolean)
        .join(' '),
    };
  });

  const shown = new Set(placed.map(({ id }) => id));
  const links = new Map(
    edges
      .filter(({ from, to }) => from !== to && shown.has(from) && shown.has(to))
      .map((edge) => [`${edge.from} ${edge.to}`, edge]),
  );
  const branches = placed.flatMap(({ id, parentId }) => {
    const method = links.get(`${parentId} ${id}`)?.name ?? '';
    links.delete(`${parentId} ${id}`);
    const label = isLabelled ? truncate(methodName(method), 22) : '';
    return parentId
      ? { data: { id: `${parentId} ${id}`, source: parentId, target: id, label }, classes: isTree ? 'branch' : 'spoke' }
      : [];
  });
  const crossLinks = [...links].map(([id, { from, to }]) => ({
    data: { id, source: from, target: to },
    classes: isLabelled ? 'cross shown' : 'cross',
  }));
  const loose = isTree ? undefined : placed.map((box) => ({ ...box, width: widthOf(box) }));
  return { elements: [...boxes, ...branches, ...crossLinks], loose };
}

/** `icons` holds SVG by the class of the boxes that show it. */
export function stylesheetOf(scheme: Scheme, icons: [string, string][]): StylesheetJson {
  const tinted = (svg: string): string =>
    `data:image/svg+xml,${encodeURIComponent(svg.replaceAll('currentColor', scheme.muted))}`;
  return [
    {
      selector: 'node',
      style: {
        shape: 'round-rectangle',
        width: 'data(width)',
        height: HEIGHT,
        label: 'data(label)',
        color: scheme.text,
        'font-family': MONO,
        'font-size': 12,
        'min-zoomed-font-size': 4.5,
        'text-valign': 'center',
        'text-halign': 'right',
        'text-margin-x': (node: NodeSingular) => Number(node.data('margin')),
        'background-color': scheme.surface,
        'background-width': 14,
        'background-height': 14,
        'background-position-x': 8,
        'border-width': 1,
        'border-color': scheme.strongBorder,
        'overlay-opacity': 0,
      },
    },
    ...icons.map(([name, svg]) => ({ selector: `node.${name}`, style: { 'background-image': tinted(svg) } })),
    { selector: 'node.far', style: { 'background-image-opacity': 0 } },
    {
      selector: 'node.root',
      style: {
        height: HEIGHT + 6,
        'font-weight': 700,
        'border-color': scheme.accent,
        'background-color': scheme.tones.accent.fill,
      },
    },
    ...(['info', 'low', 'medium', 'high'] as const).map((rating) => ({
      selector: `node.${rating}`,
      style: { 'border-color': scheme.tones[rating].chart, 'background-color': scheme.tones[rating].fill },
    })),
    {
      selector: 'node.critical',
      style: {
        'border-color': scheme.tones.critical.chart,
        'border-width': 2,
        'background-color': scheme.tones.bad.fill,
      },
    },
    {
      selector: 'node.foreign',
      style: { color: scheme.muted, 'background-color': scheme.subtle, 'border-color': scheme.border },
    },
    { selector: 'node.group', style: { 'font-family': SANS, color: scheme.accent, 'border-style': 'dashed' } },
    { selector: 'node.marked', style: { 'outline-width': 2, 'outline-offset': 2, 'outline-color': scheme.accent } },
    { selector: 'edge', style: { width: 1, 'line-color': scheme.strongBorder, events: 'no' } },
    {
      selector: 'edge.branch',
      style: {
        'curve-style': 'round-taxi',
        'taxi-direction': 'rightward',
        'taxi-turn': 20,
        'target-label': 'data(label)',
        'target-text-offset': 60,
        'target-text-margin-y': -8,
        'font-family': SANS,
        'font-size': 10,
        color: scheme.muted,
      },
    },
    {
      selector: 'edge.spoke',
      style: {
        'curve-style': 'straight',
        'line-color': scheme.tones.info.chart,
        'target-arrow-shape': 'triangle',
        'target-arrow-color': scheme.tones.info.chart,
        'arrow-scale': 0.7,
      },
    },
    {
      selector: 'edge.cross',
      style: {
        'curve-style': 'unbundled-bezier',
        'line-style': 'dashed',
        opacity: 0,
        'target-arrow-shape': 'vee',
        'target-arrow-color': scheme.accent,
      },
    },
    { selector: 'edge.shown', style: { opacity: 0.8 } },
    { selector: 'edge.near', style: { 'line-color': scheme.accent, opacity: 1, 'z-index': 1 } },
  ];
}
