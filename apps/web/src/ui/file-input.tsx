import { Button, type ButtonProps } from '@mui/material';
import { FileUp } from 'lucide-react';
import { type ReactNode, useRef } from 'react';

interface Props extends Pick<ButtonProps, 'children' | 'size' | 'variant' | 'loading'> {
  /** Names the file for screen readers. */
  label: string;
  accept?: string;
  onChoose: (file: File) => unknown;
}

export function FileButton({ label, accept, onChoose, children = 'Choose a file', ...button }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button startIcon={<FileUp />} sx={{ flexShrink: 0 }} onClick={() => picker.current?.click()} {...button}>
        {children}
      </Button>
      <input
        hidden
        ref={picker}
        type="file"
        accept={accept}
        aria-label={label}
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Otherwise choosing the same file again, once it is corrected, would not count as a change.
          target.value = '';
          if (file) onChoose(file);
        }}
      />
    </>
  );
}

/** Takes a file that is dropped anywhere on what it wraps. */
export function DropZone({ onDrop, children }: { onDrop: (file: File) => unknown; children: ReactNode }): ReactNode {
  return (
    <div
      role="presentation"
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        const [file] = event.dataTransfer.files;
        if (!file) return;
        event.preventDefault();
        onDrop(file);
      }}
    >
      {children}
    </div>
  );
}
