import { Button } from '@mui/material';
import { type ReactNode, useId } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { Form } from './form.tsx';
import { Modal } from './modal.tsx';

interface Props<Values extends FieldValues, Parsed> {
  title: string;
  /** The label of the submit button. */
  action: string;
  isDangerous?: boolean;
  /** For a form that has something to show after it is sent, and closes itself. */
  staysOpen?: boolean;
  form: UseFormReturn<Values, unknown, Parsed>;
  /** The modal closes when it resolves, and shows the error when it rejects. */
  onSubmit: (values: Parsed) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormModal<Values extends FieldValues, Parsed>(props: Props<Values, Parsed>): ReactNode {
  const { title, action, isDangerous, staysOpen, form, onSubmit, onClose, children } = props;
  const id = useId();
  const buttons = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        form={id}
        variant="contained"
        color={isDangerous ? 'error' : 'primary'}
        loading={form.formState.isSubmitting}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Modal title={title} onClose={onClose} actions={buttons}>
      <Form id={id} form={form} onSubmit={(values) => onSubmit(values).then(() => staysOpen || onClose())}>
        {children}
      </Form>
    </Modal>
  );
}
