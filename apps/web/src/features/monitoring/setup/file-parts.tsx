import type { LineProblem } from '@foreshore/shared/schemas/traffic';
import { plural } from '@foreshore/shared/text';
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { FileButton } from '../../../ui/file-input.tsx';
import { Row } from '../../../ui/layout.tsx';
import { CodeBlock, Muted, Truncated } from '../../../ui/text.tsx';

export function FileChoice({ file, onChoose }: { file?: File; onChoose: (file: File) => void }): ReactNode {
  return (
    <Row>
      <FileButton label="File" onChoose={onChoose} />
      <Truncated>
        <Muted>{file?.name}</Muted>
      </Truncated>
    </Row>
  );
}

export function BadLines({ rejected, problems }: { rejected: number; problems: LineProblem[] }): ReactNode {
  if (rejected === 0) return null;
  return (
    <>
      <Alert severity="warning">
        {plural(rejected, 'line')} could not be read.
        {rejected > problems.length && ` These are the first ${problems.length}.`}
      </Alert>
      <CodeBlock sx={{ maxHeight: 200 }}>
        {problems.map(({ line, reason }) => `Line ${line}: ${reason}`).join('\n')}
      </CodeBlock>
    </>
  );
}
