import { Button, Chip, Link } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { MessageSquare, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan, useSession } from '../../../api/session.ts';
import type { Asset } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Muted } from '../../../ui/text.tsx';
import { colour } from '../../../ui/theme/colours.ts';
import { AssetLink } from '../../../widgets/asset-name.tsx';
import { LeftOutBadges, VerificationBadge } from '../../../widgets/asset-status.tsx';
import { LocationBadge } from '../../../widgets/location.tsx';
import { hasScanMode, ScanModeControl } from '../../../widgets/scan-mode.tsx';
import { type AssetComment, CommentDialog } from '../comment-dialog.tsx';
import { TagDialog } from '../tags.tsx';

const QUIET = { minHeight: 22, px: 0.75, color: 'text.secondary', fontWeight: 400, '& .lucide': { width: 13 } };
const COMMENT = {
  alignItems: 'start',
  px: 1.5,
  py: 1,
  maxHeight: 120,
  overflow: 'auto',
  borderRadius: 1,
  bgcolor: colour.subtle,
};

function Badges({ asset }: { asset: Asset }): ReactNode {
  return (
    <Row sx={{ gap: 0.75 }}>
      {asset.isRoot && <Badge tone="accent">Root</Badge>}
      <VerificationBadge asset={asset} />
      <LocationBadge location={asset.location} />
      {asset.locked && <Badge tone="bad">Deleting</Badge>}
      {asset.isRootCandidate && <Badge tone="warning">Candidate</Badge>}
      {asset.isDependency && <Badge hint="Someone else's. It is never contacted.">Third party</Badge>}
      {asset.isFalsePositive && <Badge tone="warning">False positive</Badge>}
      <LeftOutBadges asset={asset} />
      {!asset.isExposed && <Badge hint="Its name, or every link to it, is gone">Not exposed</Badge>}
      <Badge hint="Active assets were seen in the last 7 days">{asset.isActive ? 'Active' : 'Inactive'}</Badge>
    </Row>
  );
}

export function AssetSummary({ asset }: { asset: Asset }): ReactNode {
  const can = useCan();
  const [dialog, setDialog] = useState<'tag' | 'comment' | AssetComment>();
  const isStaff = useSession().tenant?.isStaff ?? false;
  const comments = [
    { text: asset.comment ?? '', isShared: true },
    { text: asset.internalComment ?? '', isShared: false },
  ].filter(({ text }) => text);
  const update = useMutation(trpc.assetActions.update.mutationOptions());
  const target = { ids: [asset.id] };
  const mayTag = can('update', 'Tag') && !asset.locked;
  const mayComment = can('update', 'Comment') && !asset.locked;
  const close = (): void => setDialog(undefined);

  return (
    <>
      <Row sx={{ flexWrap: 'wrap', gap: '8px 20px', minHeight: 28 }}>
        <Badges asset={asset} />
        {!asset.isRoot && asset.rootAsset && (
          <Row>
            <Muted>Root asset</Muted>
            <AssetLink asset={asset.rootAsset} />
          </Row>
        )}
        {hasScanMode(asset) && (
          <Row>
            <Muted>Scan mode</Muted>
            <ScanModeControl asset={asset} />
          </Row>
        )}
        <Row sx={{ flexWrap: 'wrap', gap: 0.5 }}>
          {asset.tags
            .filter(({ isSystem }) => !isSystem)
            .map(({ name }) => (
              <Chip
                key={name}
                label={name}
                onDelete={mayTag ? () => update.mutate({ ...target, removeTags: [name] }) : undefined}
              />
            ))}
          {mayTag && (
            <Button size="small" variant="text" startIcon={<Plus />} sx={QUIET} onClick={() => setDialog('tag')}>
              Add tag
            </Button>
          )}
          {mayComment && comments.length < (isStaff ? 2 : 1) && (
            <Button
              size="small"
              variant="text"
              startIcon={<MessageSquare />}
              sx={QUIET}
              onClick={() => setDialog('comment')}
            >
              Add comment
            </Button>
          )}
        </Row>
      </Row>
      {comments.map((comment) => (
        <Row key={`${comment.isShared}`} sx={COMMENT}>
          <MessageSquare color={colour.muted} style={{ marginTop: 2 }} />
          <span style={{ flex: 1, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>{comment.text}</span>
          {isStaff && (
            <Badge tone={comment.isShared ? undefined : 'accent'}>{comment.isShared ? 'Shared' : 'Internal'}</Badge>
          )}
          {mayComment && (
            <Link component="button" onClick={() => setDialog(comment)}>
              Edit
            </Link>
          )}
        </Row>
      ))}
      {dialog === 'tag' && <TagDialog target={target} change="addTags" onClose={close} />}
      {dialog === 'comment' && <CommentDialog target={target} onClose={close} />}
      {typeof dialog === 'object' && <CommentDialog target={target} current={dialog} onClose={close} />}
    </>
  );
}
