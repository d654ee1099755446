import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { confirm } from './confirm.tsx';
import { IconAction } from './icon-action.tsx';

interface Props {
  name: string;
  /** What else follows from it. */
  consequence: string;
  onRemove: () => void;
}

/** A row's button that removes it, after asking. */
export function RemoveAction({ name, consequence, onRemove }: Props): ReactNode {
  const question = { title: `Remove ${name}?`, body: consequence, action: 'Remove', isDangerous: true };
  return (
    <IconAction label={`Remove ${name}`} icon={Trash2} onClick={async () => (await confirm(question)) && onRemove()} />
  );
}
