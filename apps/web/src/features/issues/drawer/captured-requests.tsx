import type { CapturedRequest } from '@foreshore/shared/schemas/issues';
import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { formatDateTime } from '../../../ui/format.ts';
import { Section } from '../../../ui/layout.tsx';
import { CodeBlock, Muted } from '../../../ui/text.tsx';

const message = (firstLine: string, headers: Record<string, string>, body: string): string =>
  [firstLine, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`), '', body].join('\n').trimEnd();

export function CapturedRequests({ requests }: { requests: CapturedRequest[] }): ReactNode {
  return requests.map((request, index) => (
    <Section
      key={index}
      title={`Request ${index + 1}`}
      actions={
        <Muted>
          {formatDateTime(request.requestTimestamp)} · {Math.round(request.roundTripTime)} ms
        </Muted>
      }
    >
      <Stack spacing={1}>
        <CodeBlock>
          {message(`${request.requestMethod} ${request.requestURL}`, request.requestHeaders, request.requestBody)}
        </CodeBlock>
        <CodeBlock>
          {message(`HTTP ${request.responseStatus}`, request.responseHeaders, request.responseBody)}
        </CodeBlock>
      </Stack>
    </Section>
  ));
}
