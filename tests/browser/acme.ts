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

const PLACES = [
  { city: 'Frankfurt', country: 'DE', lat: 50.11, lng: 8.68 },
  { city: 'Ashburn', country: 'US', lat: 39.04, lng: -77.49 },
  { city: 'Frankfurt', country: 'DE', lat: 50.11, lng: 8.68 },
  { city: 'Singapore', country: 'SG', lat: 1.29, lng: 103.85 },
];

/** Documentation addresses are nowhere, and the map needs them somewhere. */
export async function placeAddresses(product, tenant) {
  for (const [index, { id }] of (await tenant.assets('assetType=ipv4&orderBy=value')).entries()) {
    const data = { ...PLACES[index % PLACES.length], asn: 64_500, asName: 'Example Hosting' };
    await product.db.assetMetadata.create({ data: { tenantId: tenant.id, assetId: id, kind: 'geoip', data } });
  }
}
