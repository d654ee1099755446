-- CreateTable
CREATE TABLE "web_pages" (
    "tenant_id" UUID NOT NULL,
    "task_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "port_id" UUID,
    "url" TEXT NOT NULL,
    "status" INTEGER NOT NULL,
    "title" TEXT,
    "headers" TEXT[],
    "has_login" BOOLEAN NOT NULL,

    CONSTRAINT "web_pages_pkey" PRIMARY KEY ("tenant_id","task_id")
);

-- CreateTable
CREATE TABLE "certificates" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "names" TEXT[],
    "subject" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "not_before" TEXT,
    "not_after" TEXT,
    "is_revoked" BOOLEAN NOT NULL,
    "is_self_signed" BOOLEAN NOT NULL,

    CONSTRAINT "certificates_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- CreateIndex
CREATE INDEX "web_pages_asset_id_idx" ON "web_pages"("asset_id");

-- CreateIndex
CREATE INDEX "web_pages_port_id_idx" ON "web_pages"("port_id");

-- AddForeignKey
ALTER TABLE "web_pages" ADD CONSTRAINT "web_pages_tenant_id_task_id_fkey" FOREIGN KEY ("tenant_id", "task_id") REFERENCES "tasks"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "certificates" ADD CONSTRAINT "certificates_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('web_pages');
CALL isolate_by_tenant('certificates');

CREATE FUNCTION certificate_row(m asset_metadata) RETURNS certificates LANGUAGE sql IMMUTABLE AS $$
  SELECT m.tenant_id, m.asset_id,
         ARRAY(SELECT DISTINCT lower(name) FROM unnest(c."commonNames" || c."alternativeNames") name ORDER BY 1),
         coalesce(c.subject, ''), coalesce(c.issuer, ''), c."notValidBefore", c."notValidAfter",
         coalesce(c.status = 'REVOKED', false), coalesce(c."isSelfSigned", false)
  FROM jsonb_to_record(m.data) AS c("commonNames" text[], "alternativeNames" text[], subject text, issuer text,
                                    "notValidBefore" text, "notValidAfter" text, status text, "isSelfSigned" boolean)
$$;

CREATE FUNCTION copy_certificate() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO certificates SELECT * FROM certificate_row(NEW)
  ON CONFLICT (tenant_id, asset_id) DO UPDATE
  SET (names, subject, issuer, not_before, not_after, is_revoked, is_self_signed) = (
    excluded.names, excluded.subject, excluded.issuer, excluded.not_before, excluded.not_after, excluded.is_revoked, excluded.is_self_signed)
  WHERE certificates IS DISTINCT FROM excluded;
  RETURN NULL;
END $$;

CREATE TRIGGER copy_certificate AFTER INSERT OR UPDATE OF data ON asset_metadata
FOR EACH ROW WHEN (NEW.kind = 'sslCertificate') EXECUTE FUNCTION copy_certificate();

INSERT INTO certificates SELECT c.* FROM asset_metadata m, certificate_row(m) c WHERE m.kind = 'sslCertificate';

-- The stored home pages of the sites that are still there. These patterns stand in for an HTML parser until the next scan.
INSERT INTO web_pages (tenant_id, task_id, asset_id, port_id, url, status, title, headers, has_login)
SELECT t.tenant_id, t.id, t.asset_id, port.id, left(page.url, 300), page.status,
       nullif(left(btrim(regexp_replace(
         replace(replace(replace(replace(regexp_replace(
           substring(live FROM '(?i)<title[^>]*>([^<]*)'), '&#0?39;|&apos;', '''', 'g'),
           '&quot;', '"'), '&lt;', '<'), '&gt;', '>'), '&amp;', '&'),
         '(\s|&nbsp;)+', ' ', 'g')), 300), ''),
       ARRAY(SELECT left(key || ': ' || value, 300) FROM jsonb_each_text(page.headers) LIMIT 50),
       coalesce(page.status = 401 AND page.headers ? 'www-authenticate' OR live ~* '<input[^>]*\stype\s*=\s*["'']?password', false)
FROM tasks t
JOIN observations o ON o.tenant_id = t.tenant_id AND o.task_id = t.id
JOIN assets host ON host.tenant_id = t.tenant_id AND host.id = t.asset_id
LEFT JOIN LATERAL (SELECT id, is_exposed FROM assets WHERE tenant_id = t.tenant_id AND value = t.target AND type = 'port' LIMIT 1) port ON true,
jsonb_to_record(CASE jsonb_typeof(o.data -> 'page') WHEN 'object' THEN o.data -> 'page' ELSE '{}' END)
  AS page(url text, status int, headers jsonb, body text),
regexp_replace(page.body, '<!--.*?-->', '', 'g') live
WHERE t.probe = 'home-page' AND t.outcome IS DISTINCT FROM 'closed' AND NOT t.is_blocked
  AND page.url IS NOT NULL AND page.status IS NOT NULL AND host.is_exposed AND port.is_exposed IS NOT FALSE
  AND (host.type <> 'domain' OR EXISTS (
    SELECT FROM links l JOIN assets address ON address.tenant_id = l.tenant_id AND address.id = l.to_id
    WHERE l.tenant_id = t.tenant_id AND l.from_id = t.asset_id AND l.gone_at IS NULL AND address.value = t.address));

-- Text that sorts, byte by byte, as `compareVersions` sorts versions.
CREATE FUNCTION version_key(version text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  parts text[] := regexp_match(version, '^v?([0-9._]*)([^+]*)');
  numbers text := '';
  suffix text[] := '{}';
  tail text := '';
  token text;
  stage int;
BEGIN
  FOREACH token IN ARRAY string_to_array(translate(parts[1], '_', '.'), '.') LOOP
    IF token <> '' THEN numbers := numbers || lpad(token, 20, '0'); END IF;
  END LOOP;
  IF parts[2] <> '' THEN
    suffix := ARRAY(
      SELECT piece[1] FROM regexp_matches(parts[2], '[0-9]+|[a-z]+', 'g') piece
      WHERE piece[1] NOT IN ('final', 'ga', 'release', 'stable', 'lts'));
  END IF;
  -- A letter alone is a later release, as in 1.1.1b. With a number it is an early one, as in 3.9.0b2.
  IF length(suffix[1]) > 1 OR suffix[2] ~ '^[0-9]' THEN
    stage := (ARRAY[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5])[
      array_position('{dev,snapshot,alpha,a,beta,b,milestone,m,pre,preview,rc,cr}'::text[], suffix[1])];
  END IF;
  IF stage IS NULL THEN stage := 6 + least(cardinality(suffix), 1); ELSE suffix := suffix[2:]; END IF;
  FOREACH token IN ARRAY suffix LOOP
    tail := tail || CASE WHEN token ~ '^[0-9]' THEN lpad(token, 20, '0') ELSE token || '!' END;
  END LOOP;
  -- A missing number counts as zero.
  RETURN rtrim(numbers, '0') || '!' || stage || rtrim(tail, '0');
END $$;

-- The twin of `placeInRange`, with null for unknown. The bounds are, in order: from, above, through and below.
CREATE FUNCTION version_is_within(installed text, bounds text[]) RETURNS boolean LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 2000 AS $$
DECLARE
  version text;
  bound text;
  own_key text COLLATE "C";
  bound_key text COLLATE "C";
  ordering int;
  holds boolean;
  verdict boolean;
BEGIN
  FOREACH version IN ARRAY string_to_array(lower(installed), ' or ') LOOP
    version := regexp_replace(version, '\.x$', '');
    own_key := version_key(version);
    holds := true;
    FOR side IN 1..4 LOOP
      bound := bounds[side];
      CONTINUE WHEN bound IS NULL;
      bound_key := version_key(bound);
      ordering := CASE WHEN own_key < bound_key THEN -1 WHEN own_key > bound_key THEN 1 ELSE 0 END;
      IF (own_key >= lpad('1995', 20, '0')) <> (bound_key >= lpad('1995', 20, '0'))
         OR ordering <> 0 AND starts_with(bound, version) AND substr(bound, length(version) + 1) ~ '^[^0-9]' THEN
        ordering := NULL;
      ELSIF starts_with(version, bound) AND substr(version, length(bound) + 1) ~ '^[^0-9]'
            AND (ordering > 0 OR bound IS DISTINCT FROM bounds[4]) THEN
        ordering := 0;
      END IF;
      holds := holds AND CASE side WHEN 1 THEN ordering >= 0 WHEN 2 THEN ordering > 0 WHEN 3 THEN ordering <= 0 ELSE ordering < 0 END;
    END LOOP;
    IF holds IS NULL OR holds <> verdict THEN RETURN NULL; END IF;
    verdict := holds;
  END LOOP;
  RETURN verdict;
END $$;
