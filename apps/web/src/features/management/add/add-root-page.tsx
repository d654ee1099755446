import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import { useCan } from '../../../api/session.ts';
import { Page } from '../../../ui/page.tsx';
import { useViewParams } from '../../../ui/view-params.tsx';
import { AddCloud } from '../clouds/add-cloud.tsx';
import { CLOUD_KINDS } from '../clouds/kinds.ts';
import { ROOTS_PATH } from '../management-page.tsx';
import { Chooser } from './chooser.tsx';
import { ImportRoots } from './import-roots.tsx';
import { ADD_PATH, ROOT_KINDS } from './kinds.ts';
import { RootForm } from './root-form.tsx';
import { Success } from './success.tsx';

function Step(): ReactNode {
  const can = useCan();
  const { type } = useParams();
  const id = useViewParams().text('id');
  if (!type) return <Chooser />;
  if (type === 'import') return <ImportRoots />;
  if (type === 'success') return id ? <Success id={id} /> : <Navigate replace to={ROOTS_PATH} />;
  const cloud = CLOUD_KINDS.find(({ path, subject }) => path === type && can('add', subject));
  if (cloud) return <AddCloud key={type} kind={cloud} />;
  const kind = ROOT_KINDS.find(({ path }) => path === type);
  return kind ? <RootForm key={type} kind={kind} /> : <Navigate replace to={ADD_PATH} />;
}

export default function AddRootPage(): ReactNode {
  return (
    <Page title="Add new Root Asset" description="Every other asset is found from a root asset.">
      <Step />
    </Page>
  );
}
