-- AlterTable
ALTER TABLE "report_runs" ADD COLUMN     "content" JSONB,
ADD COLUMN     "is_held" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "released_by" TEXT;

-- CreateTable
CREATE TABLE "scan_records" (
    "id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "root_asset_id" UUID NOT NULL,
    "root" TEXT NOT NULL,
    "state" "scan_state" NOT NULL,
    "problem" TEXT,
    "is_scheduled" BOOLEAN NOT NULL,
    "port_count" INTEGER NOT NULL,
    "authorisation" JSONB NOT NULL,
    "sources" JSONB NOT NULL DEFAULT '[]',
    "is_inside" BOOLEAN NOT NULL DEFAULT false,
    "hosts" INTEGER,
    "hosts_checked" INTEGER,
    "started_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "scan_records_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "host_records" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "root_asset_id" UUID NOT NULL,
    "host" TEXT NOT NULL,
    "hostnames" TEXT[],
    "open_ports" INTEGER[],
    "cause" TEXT,
    "reason" TEXT,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "until" TIMESTAMPTZ(3),

    CONSTRAINT "host_records_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "daily_grades" (
    "tenant_id" UUID NOT NULL,
    "day" DATE NOT NULL,
    "grade" TEXT,

    CONSTRAINT "daily_grades_pkey" PRIMARY KEY ("tenant_id","day")
);

-- CreateTable
CREATE TABLE "daily_usage" (
    "day" DATE NOT NULL,
    "customer_id" UUID NOT NULL,
    "customer" TEXT NOT NULL,
    "tier" TEXT,
    "external_id" TEXT,
    "roots" INTEGER NOT NULL,
    "names" INTEGER NOT NULL,
    "addresses" INTEGER NOT NULL,

    CONSTRAINT "daily_usage_pkey" PRIMARY KEY ("day","customer_id")
);

-- CreateIndex
CREATE INDEX "scan_records_tenant_id_root_asset_id_ended_at_idx" ON "scan_records"("tenant_id", "root_asset_id", "ended_at");

-- CreateIndex
CREATE INDEX "host_records_tenant_id_root_asset_id_until_idx" ON "host_records"("tenant_id", "root_asset_id", "until");

-- AddForeignKey
ALTER TABLE "scan_records" ADD CONSTRAINT "scan_records_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "host_records" ADD CONSTRAINT "host_records_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "daily_grades" ADD CONSTRAINT "daily_grades_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('scan_records');
CALL isolate_by_tenant('host_records');
CALL isolate_by_tenant('daily_grades');

-- The scans that are still there go on record. Their hosts are not known, nor is an authorisation that has been replaced.
INSERT INTO scan_records (id, tenant_id, root_asset_id, root, state, problem, is_scheduled, port_count, authorisation, started_at, ended_at)
SELECT s.id, s.tenant_id, s.root_asset_id, a.value, s.state, s.problem, s.is_scheduled, CASE WHEN s.all_ports THEN 65535 ELSE 1024 END,
       jsonb_build_object('method', r.verification_method, 'verifiedAt', r.verified_at, 'approvedBy', r.approved_by,
                          'authorisedBy', r.authorised_by, 'contractReference', r.contract_reference),
       s.started_at, s.ended_at
FROM scans s JOIN assets a ON a.tenant_id = s.tenant_id AND a.id = s.root_asset_id
LEFT JOIN roots r ON r.tenant_id = s.tenant_id AND r.asset_id = s.root_asset_id AND r.verified_at <= coalesce(s.started_at, s.ended_at)
WHERE s.started_at IS NOT NULL OR s.state = 'failed';
