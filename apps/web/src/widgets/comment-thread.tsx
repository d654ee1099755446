import { MAX_COMMENT_LENGTH, type NewComment } from '@foreshore/shared/schemas/comments';
import { Box, Button, Stack } from '@mui/material';
import { Lock } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import type { Output } from '../api/types.ts';
import { Badge } from '../ui/chips.tsx';
import { CheckInput, Form, TextInput } from '../ui/form.tsx';
import { formatDateTime } from '../ui/format.ts';
import { Row, Section, Spacer } from '../ui/layout.tsx';
import { Muted } from '../ui/text.tsx';
import { colour, tone } from '../ui/theme/colours.ts';

type Comment = Output<'comments', 'add'>;
type Member = Output<'issues', 'assignees'>['data'][number];

/** The start of a mention, at the end of the text so far. */
const STARTED_MENTION = /(?<=^|\s)@(\S*)$/;
const MAX_SUGGESTIONS = 5;

interface Props {
  comments: Comment[];
  members: Member[];
  /** The reader is one of the provider's people in this tenant. */
  isStaff: boolean;
  /** Left out for someone who may only read. */
  actions?: {
    add: (comment: NewComment) => Promise<unknown>;
    share: (change: { id: string; isShared: boolean }) => void;
  };
}

function Composer({
  members,
  isStaff,
  add,
}: Pick<Props, 'members' | 'isStaff'> & { add: (comment: NewComment) => Promise<unknown> }): ReactNode {
  const form = useForm({ defaultValues: { text: '', isShared: false } });
  const [text, isShared] = useWatch({ control: form.control, name: ['text', 'isShared'] });
  const box = useRef<HTMLDivElement>(null);
  const isInternal = isStaff && !isShared;
  const started = STARTED_MENTION.exec(text)?.[1]?.toLowerCase();
  const suggested = members
    .filter((member) => started !== undefined && member.email.includes(started) && (member.isStaff || !isInternal))
    .slice(0, MAX_SUGGESTIONS);

  function mention(email: string): void {
    form.setValue(
      'text',
      text.replace(STARTED_MENTION, () => `@${email} `),
    );
    box.current?.querySelector('textarea')?.focus();
  }

  return (
    <Form form={form} onSubmit={() => add({ text, isShared: !isInternal }).then(() => form.reset())}>
      <TextInput
        ref={box}
        multiline
        minRows={2}
        name="text"
        label={isInternal ? 'Internal comment' : 'Comment'}
        placeholder="Type @ to mention someone"
        inputProps={{ maxLength: MAX_COMMENT_LENGTH }}
      />
      <Row sx={{ flexWrap: 'wrap' }}>
        {suggested.map(({ id, email }) => (
          <Button key={id} size="small" variant="text" onClick={() => mention(email)}>
            @{email}
          </Button>
        ))}
        <Spacer />
        {isStaff && <CheckInput name="isShared" label="Share with the customer" />}
        <Button size="small" type="submit" variant="contained" loading={form.formState.isSubmitting}>
          Add comment
        </Button>
      </Row>
    </Form>
  );
}

export function CommentThread({ comments, members, isStaff, actions }: Props): ReactNode {
  return (
    <Section title="Comments">
      {comments.length === 0 && !actions && <Muted>Nobody has commented.</Muted>}
      <Stack component="ol" aria-label="Comments" sx={{ m: 0, p: 0, listStyle: 'none' }}>
        {comments.map(({ id, text, author, isShared, isByStaff, createdAt }) => (
          <Box
            key={id}
            component="li"
            sx={{ mb: 1.75, pl: 1.5, borderLeft: `2px solid ${isShared ? colour.border : tone('accent').chart}` }}
          >
            <Box sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>{text}</Box>
            <Row sx={{ flexWrap: 'wrap', gap: '0 8px' }}>
              <Muted sx={{ fontSize: 12 }}>
                {[author?.email, formatDateTime(createdAt)].filter(Boolean).join(' · ')}
              </Muted>
              {isStaff &&
                isByStaff &&
                (isShared ? (
                  <Badge>Shared</Badge>
                ) : (
                  <Badge tone="accent" icon={Lock}>
                    Internal
                  </Badge>
                ))}
              {isStaff && isByStaff && actions && (
                <Button size="small" variant="text" onClick={() => actions.share({ id, isShared: !isShared })}>
                  {isShared ? 'Make internal' : 'Share'}
                </Button>
              )}
            </Row>
          </Box>
        ))}
      </Stack>
      {actions && <Composer members={members} isStaff={isStaff} add={actions.add} />}
    </Section>
  );
}
