import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionMenu } from '../action-menu.tsx';
import { useStored } from '../use-stored.ts';

export interface Column<Row> {
  /** Unique in its table. */
  header: string;
  cell: (row: Row) => ReactNode;
  /** What it usually needs, in pixels. Columns without one name their row, and are the first to get more. */
  width?: number;
  /** The `orderBy` of a first click, such as `value` or `-createdAt`. */
  sort?: string;
  align?: 'right';
  /** Hidden until the user chooses it. */
  isOptional?: boolean;
}

/** The columns on show, and the menu that chooses them. */
export function useColumnChoice<Row>(table: string, columns: Column<Row>[]): [Column<Row>[], ReactNode] {
  const [choice, setChoice] = useStored<Record<string, boolean>>(`columns.${table}`, {});
  const isShown = ({ header, isOptional }: Column<Row>): boolean => choice[header] ?? !isOptional;
  const actions = columns.slice(1).map((column) => ({
    label: column.header,
    isChecked: isShown(column),
    onClick: () => setChoice({ ...choice, [column.header]: !isShown(column) }),
  }));
  return [
    columns.filter(isShown),
    <ActionMenu key="columns" label="Choose columns" icon={Columns3} actions={actions} />,
  ];
}
