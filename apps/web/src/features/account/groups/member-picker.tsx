import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { Checkbox, FormControlLabel, FormGroup } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { Loaded } from '../../../ui/states.tsx';

interface Props {
  chosen: string[];
  /** Stays a member. */
  creatorId: string | null;
  onChange: (ids: string[]) => void;
}

export function MemberPicker({ chosen, creatorId, onChange }: Props): ReactNode {
  const toggle = (id: string): void =>
    onChange(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  return (
    <Loaded query={useQuery(trpc.team.list.queryOptions({ size: MAX_PAGE_SIZE }))}>
      {({ data: members }) => (
        <FormGroup aria-label="Members" sx={{ px: 1 }}>
          {members.map(({ id, email }) => (
            <FormControlLabel
              key={id}
              label={id === creatorId ? `${email} (creator)` : email}
              disabled={id === creatorId}
              control={<Checkbox checked={chosen.includes(id) || id === creatorId} onChange={() => toggle(id)} />}
            />
          ))}
        </FormGroup>
      )}
    </Loaded>
  );
}
