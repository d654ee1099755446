import { Alert, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import type { Asset } from '../../../api/types.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { LocationInput, SERVER } from '../../../widgets/location.tsx';
import { useLock } from '../../../widgets/locks.tsx';

function AssignModal({ root, onClose }: { root: Asset; onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: { locationId: root.location?.id ?? SERVER } });
  const chosenId = useWatch({ control: form.control, name: 'locationId' });
  const chosen = useQuery(trpc.locations.list.queryOptions()).data?.find(({ id }) => id === chosenId);
  const changesSide = chosen?.id !== root.location?.id && (chosen?.isInside || root.location?.isInside);
  const update = useMutation(
    trpc.assets.update.mutationOptions({ meta: { success: 'Location changed', failure: false } }),
  );
  return (
    <FormModal
      title={`Where to scan ${root.value} from`}
      action="Assign"
      form={form}
      onSubmit={({ locationId }) =>
        update.mutateAsync({ id: root.id, locationId: locationId === SERVER ? null : locationId })
      }
      onClose={onClose}
    >
      <LocationInput hint="A scan that is under way is cancelled, and a new one starts from there." />
      {changesSide && root.lastScannedAt && (
        <Alert severity="info">
          What one side sees never closes what the other has seen. The assets and issues found so far stay under a copy
          of this root, which is turned off. Turn the copy on to scan from both sides, or remove it.
        </Alert>
      )}
    </FormModal>
  );
}

export default function AssignButton({ asset }: { asset: Asset }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasLocations = Boolean(useQuery(trpc.locations.list.queryOptions()).data?.length);
  const isLocked = useLock('scope') && asset.rootVerificationStatus === 'verified';
  return (
    <>
      {hasLocations && !asset.locked && !isLocked && (
        <Button size="small" onClick={() => setOpen(true)}>
          Change location
        </Button>
      )}
      {isOpen && <AssignModal root={asset} onClose={() => setOpen(false)} />}
    </>
  );
}
