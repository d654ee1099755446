import { Button, Chip } from '@mui/material';
import type { ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { FileButton } from '../ui/file-input.tsx';
import { Row } from '../ui/layout.tsx';
import { Link } from '../ui/link.tsx';
import { Muted } from '../ui/text.tsx';

interface ChoiceProps {
  file: File | null;
  onChoose: (file: File | null) => void;
  /** Shown until there is a file. */
  hint: string;
}

export function ImportFile({ file, onChoose, hint }: ChoiceProps): ReactNode {
  return (
    <Row>
      <FileButton label="File" onChoose={onChoose} />
      {file ? <Chip label={file.name} onDelete={() => onChoose(null)} /> : <Muted>{hint}</Muted>}
    </Row>
  );
}

/** The last row of an import's form. */
export function PreviewOrBack({ disabled, backTo }: { disabled: boolean; backTo: string }): ReactNode {
  const { isSubmitting } = useFormState();
  return (
    <Row>
      <Button type="submit" variant="contained" disabled={disabled} loading={isSubmitting}>
        Preview
      </Button>
      <Button component={Link} to={backTo}>
        Back
      </Button>
    </Row>
  );
}
