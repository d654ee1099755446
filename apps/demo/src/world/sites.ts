import type { OutgoingHttpHeaders } from 'node:http';
import type { IssuedCertificate, Host, Page, Site } from '@foreshore/lab';

export interface Look {
  brand: string;
  colour: string;
}

const STYLE = `body{margin:0;font:18px/1.5 system-ui,sans-serif;color:#1c2430;background:#f5f7fa}
header{display:flex;gap:32px;padding:22px 80px;background:#fff}header b{flex:1;font-size:22px;color:var(--c)}
a{color:inherit;text-decoration:none}h1{font-size:52px;line-height:1.1;margin:0 0 16px}
section{padding:110px 80px;color:#fff;background:linear-gradient(110deg,var(--c),#101826)}
footer{display:flex;gap:24px;padding:48px 80px}footer a{flex:1;padding:36px 24px;background:#fff;border-radius:12px}
main{width:340px;margin:110px auto;padding:36px;background:#fff;border-top:6px solid var(--c);border-radius:10px}
main p{padding:10px 14px;border:1px solid #ccd3dd;border-radius:6px;color:#7b8696}
main p:last-child{border:0;text-align:center;color:#fff;background:var(--c)}`;

const document = ({ colour }: Look, title: string, head: string, body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>${head}<style>:root{--c:${colour}}${STYLE}</style>${body}</html>`;

/** `links` are addresses by their text. */
export function landing(
  look: Look,
  title: string,
  lead: string,
  links: Record<string, string> = {},
  head = '',
): string {
  const anchors = Object.entries(links).map(([text, href]) => `<a href="${href}">${text}</a>`);
  const top = `<header><b>${look.brand}</b>${anchors.slice(3).join('')}</header>`;
  const body = `${top}<section><h1>${title}</h1>${lead}</section><footer>${anchors.slice(0, 3).join('')}</footer>`;
  return document(look, `${title} | ${look.brand}`, head, body);
}

export const signIn = (look: Look, title: string, head = ''): string =>
  document(look, title, head, `<main><h2>${title}</h2><p>User name</p><p>Password</p><p>Sign in</p></main>`);

export const plain = (body: string, type = 'text/plain'): Page => ({ headers: { 'Content-Type': type }, body });
export const json = (value: unknown): Page => plain(JSON.stringify(value), 'application/json');
export const script = (path: string): string => `<script src="${path}"></script>`;

/** What a carefully run site sends. */
export const HARDENED: OutgoingHttpHeaders = {
  'Strict-Transport-Security': 'max-age=63072000; includeSubDomains',
  'Content-Security-Policy': "default-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
};

/** HTTPS with hardened headers under the site's own. */
export const secure = (host: Host, certificate: IssuedCertificate, { headers, pages }: Site): Host =>
  host.https({ certificate, pages, headers: { ...HARDENED, ...headers } });

export const redirectToHttps = (host: Host, server: string): Host =>
  host.http({
    headers: { Server: server },
    pages: {
      '*': ({ headers, url }, response) => response.writeHead(301, { Location: `https://${headers.host}${url}` }).end(),
    },
  });
