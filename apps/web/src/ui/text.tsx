import { Link, styled } from '@mui/material';
import { ExternalLink as ExternalIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { formatDateTime, formatRelative, type Moment } from './format.ts';
import { colour, HAIRLINE, MONO } from './theme/colours.ts';

/** For hosts, addresses and hashes. */
export const Mono = styled((props: ComponentProps<'span'>) => <span data-host {...props} />)({
  fontFamily: MONO,
  fontSize: '0.95em',
  fontVariantLigatures: 'none',
});

export const Muted = styled('span')({ color: colour.muted });

export const Truncated = styled((props: ComponentProps<'span'>) => <span data-truncated {...props} />)({
  minWidth: 0,
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
});

const Pre = styled('pre')({
  margin: 0,
  padding: '10px 12px',
  maxHeight: 360,
  overflow: 'auto',
  font: `12px/1.6 ${MONO}`,
  fontVariantLigatures: 'none',
  whiteSpace: 'pre-wrap',
  overflowWrap: 'anywhere',
  border: HAIRLINE,
  borderRadius: 6,
  backgroundColor: colour.subtle,
});

/** It can scroll, so a keyboard must be able to reach it. */
export const CodeBlock = (props: ComponentProps<typeof Pre>): ReactNode => <Pre tabIndex={0} {...props} />;

/** Stands for a value that is not known. */
export const Unknown = (): ReactNode => <Muted data-unknown>–</Muted>;

export function RelativeTime({ value }: { value: Moment | null | undefined }): ReactNode {
  if (value === null || value === undefined) return <Unknown />;
  return <time title={formatDateTime(value)}>{formatRelative(value)}</time>;
}

/** Addresses come from feeds and scanned hosts, so anything but a web address stays text. */
export function ExternalLink({ href, children = href }: { href: string; children?: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <Link href={href} target="_blank" rel="noreferrer" sx={{ overflowWrap: 'anywhere' }}>
      {children}
      <ExternalIcon style={{ width: 12, height: 12, marginLeft: 4, verticalAlign: -1 }} />
    </Link>
  );
}

const InlineCode = styled('code')({
  padding: '1px 4px',
  font: `0.92em ${MONO}`,
  fontVariantLigatures: 'none',
  borderRadius: 4,
  backgroundColor: colour.subtle,
});

/** A paragraph from a check or a feed. What stands between backticks is set as code. */
export function Prose({ children }: { children: string }): ReactNode {
  return (
    <p style={{ margin: 0, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
      {children
        .split(/`([^`\n]+)`/)
        .map((part, index) => (index % 2 ? <InlineCode key={index}>{part}</InlineCode> : part))}
    </p>
  );
}
