export interface Proof {
  /** Served from the top of the domain's site. */
  file: { name: string; content: string };
  /** The value of a TXT record on the domain itself. */
  dnsRecord: string;
}

/** The two ways to prove ownership with a root's token. The file's name must not give its content away to an echo. */
export function proofFor(token: string): Proof {
  const content = `foreshore-verification=${token}`;
  return { file: { name: `foreshore-${token.slice(0, 12)}.txt`, content }, dnsRecord: content };
}
