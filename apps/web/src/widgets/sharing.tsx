import type { Origin } from '@foreshore/shared/schemas/notifications';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { useCan } from '../api/session.ts';
import type { MenuAction } from '../ui/action-menu.tsx';
import { Badge } from '../ui/chips.tsx';

export function OriginBadge({ origin: { isInherited, isShared, problem } }: { origin: Origin }): ReactNode {
  if (problem)
    return (
      <Badge tone="bad" hint={problem}>
        Turned off
      </Badge>
    );
  if (isInherited) return <Badge>From your provider</Badge>;
  return isShared && <Badge tone="accent">Default for all tenants</Badge>;
}

/** The menu entry by which an operator makes an integration the provider's default. */
export function useSharing(): (origin: Origin) => MenuAction | false {
  const isOperator = useCan()('update', 'Instance');
  const share = useMutation(trpc.notifications.share.mutationOptions());
  return ({ id, isShared }) =>
    isOperator &&
    id !== null && {
      label: 'Default for all tenants',
      isChecked: isShared,
      onClick: () => share.mutate({ id, isShared: !isShared }),
    };
}
