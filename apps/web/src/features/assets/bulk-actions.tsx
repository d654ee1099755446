import { plural } from '@foreshore/shared/text';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { type Selection, targetOf } from '../../ui/table/index.ts';
import { useLock } from '../../widgets/locks.tsx';
import { SCANNER_TOASTS, scanModeActions } from '../../widgets/scan-mode.tsx';
import { CommentDialog } from './comment-dialog.tsx';
import { useFalsePositive } from './false-positive.ts';
import type { AssetFilter } from './filters.tsx';
import { TagDialog } from './tags.tsx';

export function BulkActions({ selection, filter }: { selection: Selection; filter: AssetFilter }): ReactNode {
  const [dialog, setDialog] = useState<'addTags' | 'removeTags' | 'comment'>();
  const target = targetOf(selection, filter);
  const setScanMode = useMutation(
    trpc.assetActions.updateScanMode.mutationOptions({ meta: SCANNER_TOASTS, onSuccess: selection.clear }),
  );
  const setFalsePositive = useFalsePositive('set', selection.clear);
  const isLocked = useLock('scope');
  const isPorts = filter.assetType?.every((type) => type === 'port');
  const close = (): void => setDialog(undefined);
  return (
    <>
      <ActionMenu
        label="Tags"
        actions={[
          { label: 'Add a tag', onClick: () => setDialog('addTags') },
          { label: 'Remove a tag', onClick: () => setDialog('removeTags') },
        ]}
      />
      <Button size="small" onClick={() => setDialog('comment')}>
        Comment
      </Button>
      {!isPorts && !isLocked && (
        <ActionMenu
          label="Scan mode"
          actions={scanModeActions((scanMode) => setScanMode.mutate({ ...target, scanMode }))}
        />
      )}
      {!isLocked && (
        <Button size="small" onClick={() => setFalsePositive(target, plural(selection.count, 'asset'))}>
          Set as false positive
        </Button>
      )}
      {dialog === 'comment' && <CommentDialog target={target} onClose={close} />}
      {dialog && dialog !== 'comment' && <TagDialog target={target} change={dialog} onClose={close} />}
    </>
  );
}
