export const MARKUP = '<img src=x onerror=alert(1)>';

const titled = (title) => ({
  '/': `<!doctype html><title>${title}</title><a href="mailto:security@acme.example">Contact</a>`,
});

/** A small company on the practice network, with enough wrong to fill the console. */
export function buildAcme(lab) {
  const names = ['acme.example', 'www.acme.example'];
  const others = ['shop', 'api', 'staging', 'legacy', 'vpn'].map((label) => `${label}.acme.example`);
  const web = lab.host(names).https({ pages: titled('Acme'), certificate: { names: [...names, ...others] } });
  lab.zone('acme.example', { TXT: [MARKUP] });
  lab.host('shop.acme.example').https({ pages: titled('Shop'), headers: { Server: 'nginx/1.18.0' } });
  lab.host('api.acme.example').https({ pages: titled('API') });
  lab.host('staging.acme.example').http({ pages: titled(MARKUP), headers: { Server: MARKUP } });
  lab.host('legacy.acme.example').http({ pages: titled('Intranet'), headers: { Server: 'Apache/2.4.49 (Unix)' } });
  lab.host('vpn.acme.example').banner(22, 'SSH-2.0-OpenSSH_8.5\r\n');
  return web;
}
