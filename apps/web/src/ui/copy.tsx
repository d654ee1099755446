import { seconds } from '@foreshore/shared/time';
import { Box, Typography } from '@mui/material';
import { Check, Copy, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconAction } from './icon-action.tsx';
import { Row } from './layout.tsx';
import { Mono } from './text.tsx';
import { colour, HAIRLINE } from './theme/colours.ts';

/** The clipboard API exists only over HTTPS and on localhost, and an installation on a LAN may have neither. */
async function copyText(text: string, beside: HTMLElement): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const area = Object.assign(document.createElement('textarea'), { value: text });
  beside.after(area);
  area.select();
  document.execCommand('copy');
  area.remove();
  beside.focus();
}

export function CopyButton({
  text,
  label = 'Copy',
  icon = Copy,
}: {
  text: string;
  label?: string;
  icon?: LucideIcon;
}): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (button: HTMLElement): Promise<void> => {
    await copyText(text, button);
    setCopied(true);
    setTimeout(() => setCopied(false), seconds(1.5));
  };
  return (
    <IconAction
      label={isCopied ? 'Copied' : label}
      icon={isCopied ? Check : icon}
      onClick={(event) => copy(event.currentTarget)}
    />
  );
}

/** A read-only value with a button that copies it. */
export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <Box component="figure" aria-label={label} sx={{ m: 0, minWidth: 0 }}>
      <Typography component="figcaption" variant="body2" sx={{ fontWeight: 500, mb: 0.5 }}>
        {label}
      </Typography>
      <Row sx={{ pl: 1.25, pr: '2px', py: '2px', border: HAIRLINE, borderRadius: 1, bgcolor: colour.subtle }}>
        <Mono as="code" sx={{ flex: 1, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {value}
        </Mono>
        <CopyButton text={value} label={`Copy ${label}`} />
      </Row>
    </Box>
  );
}
