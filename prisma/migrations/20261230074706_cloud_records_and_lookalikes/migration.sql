-- CreateTable
CREATE TABLE "cloud_records" (
    "tenant_id" UUID NOT NULL,
    "account_id" UUID NOT NULL,
    "id" TEXT NOT NULL,
    "zone" TEXT NOT NULL,
    "zone_status" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "is_proxied" BOOLEAN NOT NULL,
    "origins" TEXT[],

    CONSTRAINT "cloud_records_pkey" PRIMARY KEY ("tenant_id","account_id","id")
);

-- CreateTable
CREATE TABLE "lookalikes" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "root_id" UUID NOT NULL,
    "value" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name_servers" JSONB,
    "mail_servers" JSONB,
    "addresses" JSONB,
    "registered_at" TIMESTAMPTZ(3),
    "registrar" TEXT,
    "registry_read_at" TIMESTAMPTZ(3),
    "problem" TEXT,
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "gone_at" TIMESTAMPTZ(3),
    "dismissed_at" TIMESTAMPTZ(3),

    CONSTRAINT "lookalikes_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateTable
CREATE TABLE "lookalike_searches" (
    "tenant_id" UUID NOT NULL,
    "root_id" UUID NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "searched_at" TIMESTAMPTZ(3),
    "tried" INTEGER NOT NULL DEFAULT 0,
    "unanswered" INTEGER NOT NULL DEFAULT 0,
    "never_answered" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "lookalike_searches_pkey" PRIMARY KEY ("tenant_id","root_id")
);

-- CreateIndex
CREATE INDEX "cloud_records_tenant_id_name_idx" ON "cloud_records"("tenant_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "lookalikes_tenant_id_value_key" ON "lookalikes"("tenant_id", "value");

-- CreateIndex
CREATE INDEX "lookalike_searches_due_at_idx" ON "lookalike_searches"("due_at");

-- AddForeignKey
ALTER TABLE "cloud_records" ADD CONSTRAINT "cloud_records_tenant_id_account_id_fkey" FOREIGN KEY ("tenant_id", "account_id") REFERENCES "cloud_accounts"("tenant_id", "asset_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lookalikes" ADD CONSTRAINT "lookalikes_tenant_id_root_id_fkey" FOREIGN KEY ("tenant_id", "root_id") REFERENCES "roots"("tenant_id", "asset_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lookalike_searches" ADD CONSTRAINT "lookalike_searches_tenant_id_root_id_fkey" FOREIGN KEY ("tenant_id", "root_id") REFERENCES "roots"("tenant_id", "asset_id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('cloud_records');
CALL isolate_by_tenant('lookalikes');
CALL isolate_by_tenant('lookalike_searches');
