import type { SystemDb } from '@foreshore/db/system';

/**
 * Adds to every planted estate what only queries read. Each name has a page on two ports, and a tenth of those a login.
 * A fifth of the addresses are a CDN's. One port in seven is one of a few remote services.
 */
export async function plantSearchable(db: SystemDb): Promise<void> {
  if (await db.webPage.findFirst()) return;
  await db.$executeRaw`
    INSERT INTO web_pages (tenant_id, task_id, asset_id, port_id, url, status, title, headers, has_login)
    SELECT t.tenant_id, t.id, a.id, port.to_id, 'https://' || a.value || '/', 200,
           CASE WHEN lot % 10 = 0 THEN 'Sign in to ' ELSE 'Welcome to ' END || a.value,
           ARRAY['server: Product ' || lot % 40] || ARRAY(SELECT 'x-header-' || k || ': ' || md5(a.value) FROM generate_series(1, 9) k),
           lot % 10 = 0
    FROM assets a JOIN tasks t ON t.tenant_id = a.tenant_id AND t.asset_id = a.id AND t.probe <> 'planted-0',
      abs(hashtext(a.value) / 2) lot,
      LATERAL (
        SELECT p.to_id FROM links n JOIN links p ON p.tenant_id = n.tenant_id AND p.from_id = n.to_id
        WHERE n.tenant_id = a.tenant_id AND n.from_id = a.id AND n.relation = 'resolvesTo' LIMIT 1) port
    WHERE a.type = 'domain'`;
  await db.$executeRaw`
    INSERT INTO asset_metadata (tenant_id, asset_id, kind, data)
    SELECT tenant_id, id, 'traffic', CASE WHEN hashtext(value) % 5 = 0
             THEN '{"isWafOrCdn": true, "provider": "Cloudflare", "kind": "cdn"}' ELSE '{"isWafOrCdn": false}' END::jsonb
    FROM assets WHERE type = 'ipv4'`;
  await db.$executeRaw`
    INSERT INTO certificates (tenant_id, asset_id, names, subject, issuer, not_before, not_after, is_revoked, is_self_signed)
    SELECT tenant_id, id, ARRAY[name, 'www.' || name], 'CN=' || name, 'O=Authority ' || lot % 8,
           to_char(ends - interval '90 days', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), to_char(ends, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), false, false
    FROM assets, abs(hashtext(value) / 2) lot,
      LATERAL (SELECT 'site-' || lot || '.example' AS name, now() + lot % 90 * interval '1 day' AS ends) planted
    WHERE type = 'ssl'`;
  await db.$executeRaw`
    UPDATE asset_metadata SET data = data || jsonb_build_object(
      'service', (ARRAY['ssh', 'rdp', 'vnc'])[1 + get_byte(uuid_send(asset_id), 0) % 3])
    WHERE kind = 'port' AND data ->> 'service' = 'ssh'`;
  await db.$executeRaw`
    UPDATE asset_metadata SET data = data || jsonb_build_object(
      'country', (ARRAY['NL', 'DE', 'US', 'FR'])[1 + get_byte(uuid_send(asset_id), 0) % 4])
    WHERE kind = 'geoip'`;
  await db.$executeRaw`VACUUM ANALYZE`;
}
