import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link, useNavigate } from 'react-router';
import { z } from 'zod';
import { trpc } from '../../api/client.ts';
import { Form, TextInput } from '../../ui/form.tsx';
import { Card, Row } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { VerifyModal } from './verify-modal.tsx';

const ROOTS = '/management/root-assets';
const schema = z.object({ value: z.string().trim().min(1, 'Domain is required.') });

export default function AddRootPage(): ReactNode {
  const navigate = useNavigate();
  const form = useForm({ resolver: zodResolver(schema) });
  const add = useMutation(trpc.roots.add.mutationOptions({ meta: { failure: false } }));
  return (
    <Page title="Add new Root Asset">
      <Card
        title="Domain Name"
        description="Its subdomains, addresses and certificates are found from there."
        sx={{ maxWidth: 560 }}
      >
        <Form form={form} onSubmit={({ value }) => add.mutateAsync({ type: 'domain', value })}>
          <TextInput name="value" label="Domain" placeholder="example.com" hint="Next, you prove that you own it." />
          <Row>
            <Button type="submit" variant="contained" loading={add.isPending}>
              Add domain
            </Button>
            <Button component={Link} to={ROOTS}>
              Back
            </Button>
          </Row>
        </Form>
      </Card>
      {add.data && <VerifyModal id={add.data.id} onClose={() => navigate(ROOTS)} />}
    </Page>
  );
}
