-- CreateEnum
CREATE TYPE "campaign_state" AS ENUM ('draft', 'active', 'closed');

-- AlterTable
ALTER TABLE "kev_entries" ADD COLUMN     "is_new" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "campaigns" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID,
    "name" TEXT NOT NULL,
    "state" "campaign_state" NOT NULL,
    "advice" TEXT NOT NULL DEFAULT '',
    "cves" TEXT[],
    "product" TEXT,
    "question" JSONB,
    "template" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "takes_new_customers" BOOLEAN NOT NULL DEFAULT false,
    "created_by" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "campaigns_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "campaign_customers" (
    "tenant_id" UUID NOT NULL,
    "campaign_id" UUID NOT NULL,
    "verdict" TEXT NOT NULL DEFAULT 'not-checked',
    "evidence" TEXT NOT NULL DEFAULT 'It has not been judged yet.',
    "seen_at" TIMESTAMPTZ(3),
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "was_affected" BOOLEAN NOT NULL DEFAULT false,
    "judged_at" TIMESTAMPTZ(3),
    "template" TEXT,
    "check_task_ids" UUID[] DEFAULT ARRAY[]::UUID[],
    "ticket_key" TEXT,
    "ticket_url" TEXT,

    CONSTRAINT "campaign_customers_pkey" PRIMARY KEY ("tenant_id","campaign_id")
);

-- CreateTable
CREATE TABLE "campaign_assets" (
    "tenant_id" UUID NOT NULL,
    "campaign_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "asset" JSONB,
    "verdict" TEXT NOT NULL,
    "evidence" TEXT NOT NULL,
    "seen_at" TIMESTAMPTZ(3),
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "was_affected" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "campaign_assets_pkey" PRIMARY KEY ("tenant_id","campaign_id","key")
);

-- CreateTable
CREATE TABLE "campaign_messages" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "campaign_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "recipient" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "advisory" JSONB NOT NULL,
    "statement" JSONB,
    "digest" TEXT NOT NULL,
    "delivery_id" UUID,
    "state" "delivery_state" NOT NULL DEFAULT 'pending',
    "problem" TEXT,
    "sent_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "campaign_messages_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "campaigns_tenant_id_idx" ON "campaigns"("tenant_id");

-- CreateIndex
CREATE INDEX "campaign_customers_campaign_id_idx" ON "campaign_customers"("campaign_id");

-- CreateIndex
CREATE INDEX "campaign_messages_tenant_id_campaign_id_idx" ON "campaign_messages"("tenant_id", "campaign_id");

-- AddForeignKey
ALTER TABLE "campaigns" ADD CONSTRAINT "campaigns_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "campaign_customers" ADD CONSTRAINT "campaign_customers_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "campaign_customers" ADD CONSTRAINT "campaign_customers_campaign_id_fkey" FOREIGN KEY ("campaign_id") REFERENCES "campaigns"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "campaign_assets" ADD CONSTRAINT "campaign_assets_tenant_id_campaign_id_fkey" FOREIGN KEY ("tenant_id", "campaign_id") REFERENCES "campaign_customers"("tenant_id", "campaign_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "campaign_messages" ADD CONSTRAINT "campaign_messages_tenant_id_campaign_id_fkey" FOREIGN KEY ("tenant_id", "campaign_id") REFERENCES "campaign_customers"("tenant_id", "campaign_id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('campaigns');
CALL isolate_by_tenant('campaign_customers');
CALL isolate_by_tenant('campaign_assets');
CALL isolate_by_tenant('campaign_messages');
