import { CONTACT_CHANNELS, contactForm, type ContactForm, MAX_CONTACT_LENGTH } from '@foreshore/shared/schemas/contact';
import { seconds } from '@foreshore/shared/time';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { api } from '../../api/client.ts';
import { errorCode, statusText } from '../../api/errors.ts';
import { useSession } from '../../api/session.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { SelectInput, TextInput } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.ts';

export function ContactModal({
  channel,
  onClose,
}: {
  channel?: ContactForm['channel'];
  onClose: () => void;
}): ReactNode {
  const { id: userId, email } = useSession();
  const form = useForm({
    resolver: zodResolver(contactForm),
    defaultValues: { channel, message: '', data: { userId, email } },
  });
  const { length } = useWatch({ control: form.control, name: 'message' });

  async function send(values: ContactForm): Promise<void> {
    await api.contact.send.mutate(values).catch((error: unknown) => {
      throw errorCode(error)
        ? error
        : new Error(statusText(error) ?? 'Failed to send message. Please try again later.');
    });
    toast.success('Your message has been sent. We will get back to you soon.', undefined, seconds(30));
  }

  return (
    <FormModal title="Contact us" action="Send" form={form} onSubmit={send} onClose={onClose}>
      <TextInput readOnly name="data.email" label="From" />
      <SelectInput name="channel" label="Department" options={CONTACT_CHANNELS} />
      <TextInput
        multiline
        rows={6}
        name="message"
        label="Message"
        hint={`${length} of ${MAX_CONTACT_LENGTH} characters`}
      />
    </FormModal>
  );
}
