CREATE TABLE "finding_imports" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "source" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "file_name" TEXT,
    "digest" TEXT NOT NULL,
    "coverage" JSONB NOT NULL,
    "counts" JSONB,
    "scanned_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "finding_imports_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "finding_imports_tenant_id_source_digest_key" ON "finding_imports"("tenant_id", "source", "digest");
ALTER TABLE "finding_imports" ADD CONSTRAINT "finding_imports_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
CALL isolate_by_tenant('finding_imports');

ALTER TABLE "sightings" ADD COLUMN "source" TEXT, ADD COLUMN "target" JSONB, ADD COLUMN "evidence" TEXT;
CREATE INDEX "sightings_imported_idx" ON "sightings"("tenant_id", "source", "issue_id") WHERE (source IS NOT NULL);

-- A tenant reads the shared definitions and its own, and writes only its own.
ALTER TABLE "definitions" ADD COLUMN "tenant_id" UUID;
CREATE INDEX "definitions_tenant_id_idx" ON "definitions"("tenant_id");
ALTER TABLE "definitions" ADD CONSTRAINT "definitions_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
CALL isolate_by_tenant('definitions');
CREATE POLICY shared_definitions ON "definitions" FOR SELECT USING (tenant_id IS NULL);

ALTER TABLE "issues" DROP CONSTRAINT "issues_definition_id_fkey";
ALTER TABLE "issues" ADD CONSTRAINT "issues_definition_id_fkey" FOREIGN KEY ("definition_id") REFERENCES "definitions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Another scanner may report a CVE that the feeds lack. All tenants share its definition, so no word of it comes from the caller.
CREATE FUNCTION publish_reported_cves(ids text[]) RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT publish_cves(ids);
  INSERT INTO definitions
    (id, type, "group", name, description, solution, "references", score, cwes, kev, epss_score, epss_percentile)
  SELECT cve, 'cve', 'vulnerable-software', concat_ws(': ', cve, k.entry ->> 'vulnerability'),
         'The feeds do not describe this CVE yet. The evidence has what its source said of it.',
         'Upgrade to a version that fixes it, or install your distribution''s update.',
         ARRAY['https://www.cve.org/CVERecord?id=' || cve], 5, '{}', k.entry, e.score, e.percentile
  FROM unnest(ids) cve LEFT JOIN kev_entries k ON k.cve_id = cve LEFT JOIN epss_scores e ON e.cve_id = cve
  WHERE cve ~ '^CVE-\d{4}-\d{4,9}$' ORDER BY cve
  ON CONFLICT (id) DO NOTHING
$$;
REVOKE ALL ON FUNCTION publish_reported_cves FROM PUBLIC;
GRANT EXECUTE ON FUNCTION publish_reported_cves TO foreshore_tenant;
