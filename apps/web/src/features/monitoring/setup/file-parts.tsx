import type { LineProblem } from '@foreshore/shared/schemas/traffic';
import { plural } from '@foreshore/shared/text';
import { Alert, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { Row } from '../../../ui/layout.tsx';
import { CodeBlock, Muted, Truncated } from '../../../ui/text.tsx';

export function FileChoice({ file, onChoose }: { file?: File; onChoose: (file?: File) => void }): ReactNode {
  return (
    <Row>
      <Button component="label" sx={{ flexShrink: 0 }}>
        Choose a file
        <input hidden type="file" onChange={({ target }) => onChoose(target.files?.[0])} />
      </Button>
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
