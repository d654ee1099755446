-- CreateTable
CREATE TABLE "cloud_accounts" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "provider" TEXT NOT NULL,
    "name" TEXT,
    "principal" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'waiting',
    "problem" TEXT,
    "gaps" JSONB NOT NULL DEFAULT '[]',
    "counts" JSONB NOT NULL DEFAULT '{}',
    "tried_at" TIMESTAMPTZ(3),
    "synced_at" TIMESTAMPTZ(3),

    CONSTRAINT "cloud_accounts_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- AddForeignKey
ALTER TABLE "cloud_accounts" ADD CONSTRAINT "cloud_accounts_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "roots"("tenant_id", "asset_id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('cloud_accounts');
