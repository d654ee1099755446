import { readRoot } from '@foreshore/shared/values/roots';
import { zodResolver } from '@hookform/resolvers/zod';
import { Alert, AlertTitle, Button, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { z } from 'zod';
import { trpc } from '../../../api/client.ts';
import { errorText } from '../../../api/errors.ts';
import { useCan } from '../../../api/session.ts';
import { DrawerLink } from '../../../ui/drawer/index.ts';
import { Form, TextInput } from '../../../ui/form.tsx';
import { Card, Row } from '../../../ui/layout.tsx';
import { Link } from '../../../ui/link.tsx';
import { LocationInput, SERVER } from '../../../widgets/location.tsx';
import { useLock } from '../../../widgets/locks.tsx';
import { ADD_PATH, type RootKind } from './kinds.ts';

interface Values {
  value: string;
  locationId: string;
}

const schemaOf = ({ type, whenEmpty }: RootKind): z.ZodType<Values, Values> =>
  z.object({
    locationId: z.string(),
    value: z.string().superRefine((text, context) => {
      const reading = readRoot(text, type);
      if ('problem' in reading) context.addIssue(text.trim() ? reading.problem : whenEmpty);
    }),
  });

export function RootForm({ kind }: { kind: RootKind }): ReactNode {
  const can = useCan();
  const navigate = useNavigate();
  const form = useForm({ resolver: zodResolver(schemaOf(kind)), defaultValues: { value: '', locationId: SERVER } });
  const isLocked = useLock('scope');
  const add = useMutation(
    trpc.roots.add.mutationOptions({
      meta: { failure: false },
      onSuccess: ({ id, isRoot, notes }) => isRoot && navigate(`${ADD_PATH}/success?id=${id}`, { state: notes }),
    }),
  );
  const member = add.data?.isRoot === false && add.data;
  const typed = useWatch({ control: form.control, name: 'value' });
  const chosen = useWatch({ control: form.control, name: 'locationId' });
  const where = { type: kind.type, locationId: chosen === SERVER ? null : chosen };
  const reading = readRoot(typed, kind.type);
  const hint = 'key' in reading && reading.key.value !== typed.trim() && `It will be added as ${reading.key.value}.`;

  return (
    <Card title={kind.title} description={kind.summary} sx={{ maxWidth: 620 }}>
      <Stack component="ol" spacing={0.5} sx={{ mt: 0.5, mb: 2, pl: 2.5, color: 'text.secondary' }}>
        {kind.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </Stack>
      <Form form={form} onSubmit={({ value }) => add.mutate({ ...where, value })}>
        {add.error && (
          <Alert severity="error" onClose={() => add.reset()}>
            <AlertTitle>Adding asset failed</AlertTitle>
            {errorText(add.error)}
          </Alert>
        )}
        {member && (
          <Alert severity="info" onClose={() => add.reset()}>
            <AlertTitle>
              <DrawerLink kind="asset" id={member.id}>
                {member.value}
              </DrawerLink>{' '}
              is in your inventory
            </AlertTitle>
            {member.notes.join(' ')} As a separate root, it would not be scanned until it is verified itself.
            <Row sx={{ mt: 1 }}>
              <Button
                size="small"
                disabled={isLocked}
                onClick={() => add.mutate({ ...where, value: member.value, isSeparate: true })}
              >
                Make it a separate root
              </Button>
            </Row>
          </Alert>
        )}
        <TextInput name="value" label={kind.label} placeholder={kind.placeholder} hint={hint} />
        {kind.type !== 'organization' && can('update', 'Location') && (
          <LocationInput hint="At a location of your own, a private range or an internal name needs no verification." />
        )}
        <Row>
          <Button type="submit" variant="contained" loading={add.isPending}>
            Add root asset
          </Button>
          <Button component={Link} to={ADD_PATH}>
            Back
          </Button>
        </Row>
      </Form>
    </Card>
  );
}
