-- DropForeignKey
ALTER TABLE "visits" DROP CONSTRAINT "visits_tenant_id_fkey";

-- AlterTable
ALTER TABLE "issue_rules" ADD COLUMN     "is_approved" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "is_declined" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "tier_item_id" UUID;

-- AlterTable
ALTER TABLE "reports" ADD COLUMN     "tier_item_id" UUID;

-- AlterTable
ALTER TABLE "tenants" ADD COLUMN     "archived_at" TIMESTAMPTZ(3),
ADD COLUMN     "contract_ended_at" TIMESTAMPTZ(3),
ADD COLUMN     "purge_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "tiers" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "name" TEXT NOT NULL,
    "policy" JSONB NOT NULL DEFAULT '{}',
    "rules" JSONB NOT NULL DEFAULT '[]',
    "reports" JSONB NOT NULL DEFAULT '[]',
    "alerts" JSONB NOT NULL DEFAULT '[]',
    "locks" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "approval_from" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "tiers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "customer_records" (
    "tenant_id" UUID NOT NULL,
    "tier_id" UUID,
    "contacts" JSONB NOT NULL DEFAULT '[]',
    "external_id" TEXT,
    "authorised_by" TEXT,
    "contract_reference" TEXT,
    "end_date" DATE,
    "warned_at_days" INTEGER,
    "report_every" TEXT,
    "applied_version" INTEGER,
    "applied_locks" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "export_secret" TEXT,
    "exported_at" TIMESTAMPTZ(3),

    CONSTRAINT "customer_records_pkey" PRIMARY KEY ("tenant_id")
);

-- CreateTable
CREATE TABLE "scan_authorities" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "tenant_name" TEXT NOT NULL,
    "external_id" TEXT,
    "root_asset_id" UUID NOT NULL,
    "root_value" TEXT NOT NULL,
    "method" TEXT,
    "approved_by" TEXT,
    "authorised_by" TEXT,
    "contract_reference" TEXT,
    "verified_at" TIMESTAMPTZ(3) NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),
    "end_reason" TEXT,
    "scan_count" INTEGER NOT NULL DEFAULT 0,
    "first_scan_at" TIMESTAMPTZ(3),
    "last_scan_at" TIMESTAMPTZ(3),

    CONSTRAINT "scan_authorities_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "risk_requests" (
    "tenant_id" UUID NOT NULL,
    "issue_id" UUID NOT NULL,
    "status" "issue_status" NOT NULL,
    "accepted_until" TIMESTAMPTZ(3),
    "note" TEXT,
    "requested_by" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "risk_requests_pkey" PRIMARY KEY ("tenant_id","issue_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "tiers_name_key" ON "tiers"("name");

-- CreateIndex
CREATE UNIQUE INDEX "customer_records_export_secret_key" ON "customer_records"("export_secret");

-- CreateIndex
CREATE INDEX "customer_records_tier_id_idx" ON "customer_records"("tier_id");

-- CreateIndex
CREATE INDEX "scan_authorities_tenant_id_root_asset_id_idx" ON "scan_authorities"("tenant_id", "root_asset_id");

-- AddForeignKey
ALTER TABLE "customer_records" ADD CONSTRAINT "customer_records_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "customer_records" ADD CONSTRAINT "customer_records_tier_id_fkey" FOREIGN KEY ("tier_id") REFERENCES "tiers"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "risk_requests" ADD CONSTRAINT "risk_requests_tenant_id_issue_id_fkey" FOREIGN KEY ("tenant_id", "issue_id") REFERENCES "issues"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('customer_records');
CALL isolate_by_tenant('scan_authorities');
CALL isolate_by_tenant('risk_requests');
GRANT SELECT ON "tiers" TO foreshore_tenant;

UPDATE issue_rules r SET is_approved = true
FROM memberships m WHERE m.tenant_id = r.tenant_id AND m.user_id = r.created_by AND m.is_staff;

INSERT INTO scan_authorities (tenant_id, tenant_name, root_asset_id, root_value, method, approved_by, authorised_by,
                              contract_reference, verified_at, started_at, scan_count, first_scan_at, last_scan_at)
SELECT t.id, t.name, a.id, a.value, r.verification_method, r.approved_by, r.authorised_by,
       r.contract_reference, r.verified_at, r.verified_at, s.count, s.first_at, s.last_at
FROM roots r JOIN tenants t ON t.id = r.tenant_id JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id,
LATERAL (
  SELECT count(*), min(started_at) AS first_at, max(started_at) AS last_at FROM scans
  WHERE tenant_id = r.tenant_id AND root_asset_id = r.asset_id AND started_at >= r.verified_at) s
WHERE r.verified_at IS NOT NULL AND r.deleting_since IS NULL;
