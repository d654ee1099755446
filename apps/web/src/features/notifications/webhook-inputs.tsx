import { NOTICE_TYPES, type NoticeType } from '@foreshore/shared/schemas/notifications';
import type { WebhookField } from '@foreshore/shared/schemas/webhooks';
import {
  Box,
  Button,
  Checkbox,
  FormControlLabel,
  FormHelperText,
  OutlinedInput,
  Stack,
  Typography,
} from '@mui/material';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { TextInput } from '../../ui/form.tsx';
import { IconAction } from '../../ui/icon-action.tsx';
import { Row } from '../../ui/layout.tsx';
import { Mono, Muted } from '../../ui/text.tsx';
import { MONO } from '../../ui/theme/colours.ts';
import { QueryInput } from '../../widgets/query-input.tsx';

/** Null keeps the headers that are stored. */
export type HeaderRows = { name: string; value: string }[] | null;

const NO_HEADER = { name: '', value: '' };

function Group({ label, problem, children }: { label: string; problem?: string; children: ReactNode }): ReactNode {
  return (
    <Box component="fieldset" sx={{ border: 0, m: 0, p: 0, minWidth: 0 }}>
      <Typography component="legend" variant="body2" sx={{ fontWeight: 500, mb: 0.5, p: 0 }}>
        {label}
      </Typography>
      {children}
      {problem && <FormHelperText error>{problem}</FormHelperText>}
    </Box>
  );
}

export function SettingInput({
  name,
  field,
  isEditing,
}: {
  name: string;
  field: WebhookField;
  isEditing: boolean;
}): ReactNode {
  const { label, isOptional, isSecret, isPem } = field;
  return (
    <TextInput
      name={name}
      label={isOptional ? `${label} (optional)` : label}
      hint={isSecret && isEditing ? 'Leave it empty to keep it. A new address needs it again.' : undefined}
      autoComplete={isSecret ? 'new-password' : 'off'}
      {...(isPem
        ? { multiline: true, rows: 2, placeholder: '-----BEGIN …', sx: { fontFamily: MONO } }
        : { type: isSecret ? 'password' : 'text' })}
    />
  );
}

export function HeadersInput({ storedNames }: { storedNames: string[] }): ReactNode {
  const { field, fieldState } = useController<{ headers: HeaderRows }, 'headers'>({ name: 'headers' });
  const rows = field.value;
  const set = (index: number, change: object): void =>
    field.onChange(rows?.map((row, place) => (place === index ? { ...row, ...change } : row)));
  return (
    <Group label="Secret headers" problem={fieldState.error?.message}>
      {rows === null ? (
        <Row>
          <Mono sx={{ overflowWrap: 'anywhere' }}>{storedNames.join(', ')}</Mono>
          <Button size="small" onClick={() => field.onChange(storedNames.map((name) => ({ name, value: '' })))}>
            Replace
          </Button>
        </Row>
      ) : (
        <Stack spacing={1}>
          {rows.map(({ name, value }, index) => (
            // oxlint-disable-next-line react/no-array-index-key -- a row has nothing else that stays while one types
            <Stack key={index} direction="row" spacing={1} sx={{ alignItems: 'center' }}>
              <OutlinedInput
                size="small"
                placeholder="Authorization"
                value={name}
                inputProps={{ 'aria-label': `Name of header ${index + 1}`, autoComplete: 'off' }}
                onChange={({ target }) => set(index, { name: target.value })}
                sx={{ flex: 2 }}
              />
              <OutlinedInput
                size="small"
                type="password"
                placeholder="Value"
                value={value}
                inputProps={{ 'aria-label': `Value of header ${index + 1}`, autoComplete: 'new-password' }}
                onChange={({ target }) => set(index, { value: target.value })}
                sx={{ flex: 3 }}
              />
              <IconAction
                label={`Remove header ${index + 1}`}
                icon={X}
                onClick={() => field.onChange(rows.filter((_, place) => place !== index))}
              />
            </Stack>
          ))}
          <Row>
            <Button size="small" onClick={() => field.onChange([...rows, NO_HEADER])}>
              Add a header
            </Button>
            <Muted>Stored encrypted, and never shown again.</Muted>
          </Row>
        </Stack>
      )}
    </Group>
  );
}

export function FilterInput(): ReactNode {
  const { field, fieldState } = useController<{ query: string }>({ name: 'query' });
  return (
    <Group label="Only what matches (optional)" problem={fieldState.error?.message}>
      <QueryInput label="Only what matches" value={field.value} onChange={field.onChange} />
    </Group>
  );
}

export function EventsInput(): ReactNode {
  const { field, fieldState } = useController<{ events: NoticeType[] }, 'events'>({ name: 'events' });
  return (
    <Group label="Events" problem={fieldState.error?.message}>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(240px, 1fr))' }}>
        {(Object.keys(NOTICE_TYPES) as NoticeType[]).map((type) => (
          <FormControlLabel
            key={type}
            label={NOTICE_TYPES[type]}
            control={<Checkbox checked={field.value.includes(type)} />}
            onChange={(_, isChecked) =>
              field.onChange(isChecked ? [...field.value, type] : field.value.filter((other) => other !== type))
            }
          />
        ))}
      </Box>
    </Group>
  );
}
