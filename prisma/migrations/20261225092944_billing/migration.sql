-- CreateEnum
CREATE TYPE "account_kind" AS ENUM ('admin_added', 'trial', 'paid');

-- CreateEnum
CREATE TYPE "billing_period" AS ENUM ('monthly', 'yearly');

-- CreateEnum
CREATE TYPE "payment_method" AS ENUM ('credit_card', 'paypal', 'bank_transfer');

-- CreateEnum
CREATE TYPE "payment_state" AS ENUM ('paid', 'pending', 'failed', 'refunded');

-- AlterTable
ALTER TABLE "daily_asset_counts" ADD COLUMN     "is_billable" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "tenants" ADD COLUMN     "asset_limit" INTEGER,
ADD COLUMN     "kind" "account_kind" NOT NULL DEFAULT 'admin_added',
ADD COLUMN     "plan_expired_at" TIMESTAMPTZ(3),
ADD COLUMN     "plan_review_at" TIMESTAMPTZ(3),
ADD COLUMN     "plan_started_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "prices" (
    "assets" INTEGER NOT NULL,
    "monthly_cents" INTEGER NOT NULL,
    "yearly_cents" INTEGER NOT NULL,

    CONSTRAINT "prices_pkey" PRIMARY KEY ("assets")
);

-- CreateTable
CREATE TABLE "subscriptions" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "kind" "account_kind" NOT NULL,
    "asset_limit" INTEGER,
    "price_cents" INTEGER NOT NULL DEFAULT 0,
    "period" "billing_period",
    "method" "payment_method",
    "proposal_id" UUID,
    "confirmed_at" TIMESTAMPTZ(3),
    "starts_at" TIMESTAMPTZ(3),
    "credit_until" TIMESTAMPTZ(3),
    "paid_until" TIMESTAMPTZ(3),
    "cancelled_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "checkout_id" TEXT,
    "external_id" TEXT,
    "is_approved" BOOLEAN NOT NULL DEFAULT false,
    "read_at" TIMESTAMPTZ(3),
    "next_read_at" TIMESTAMPTZ(3),

    CONSTRAINT "subscriptions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "payments" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "subscription_id" UUID NOT NULL,
    "method" "payment_method" NOT NULL,
    "reference" TEXT NOT NULL,
    "amount_cents" INTEGER NOT NULL,
    "state" "payment_state" NOT NULL,
    "reason" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "payments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "invoices" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "payment_id" UUID NOT NULL,
    "number" SERIAL NOT NULL,
    "pdf" BYTEA,

    CONSTRAINT "invoices_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "proposals" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "asset_limit" INTEGER NOT NULL,
    "price_cents" INTEGER NOT NULL,
    "period" "billing_period" NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "proposals_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "paypal_plans" (
    "key" TEXT NOT NULL,
    "plan_id" TEXT NOT NULL,

    CONSTRAINT "paypal_plans_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "assets_beyond_limit" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,

    CONSTRAINT "assets_beyond_limit_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "subscriptions_checkout_id_key" ON "subscriptions"("checkout_id");

-- CreateIndex
CREATE UNIQUE INDEX "subscriptions_external_id_key" ON "subscriptions"("external_id");

-- CreateIndex
CREATE INDEX "subscriptions_next_read_at_idx" ON "subscriptions"("next_read_at");

-- CreateIndex
CREATE UNIQUE INDEX "subscriptions_tenant_id_id_key" ON "subscriptions"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "payments_tenant_id_id_key" ON "payments"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "payments_tenant_id_reference_method_key" ON "payments"("tenant_id", "reference", "method");

-- CreateIndex
CREATE UNIQUE INDEX "invoices_number_key" ON "invoices"("number");

-- CreateIndex
CREATE UNIQUE INDEX "invoices_tenant_id_payment_id_key" ON "invoices"("tenant_id", "payment_id");

-- CreateIndex
CREATE UNIQUE INDEX "proposals_tenant_id_key" ON "proposals"("tenant_id");

-- AddForeignKey
ALTER TABLE "assets_beyond_limit" ADD CONSTRAINT "assets_beyond_limit_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "subscriptions" ADD CONSTRAINT "subscriptions_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "payments" ADD CONSTRAINT "payments_tenant_id_subscription_id_fkey" FOREIGN KEY ("tenant_id", "subscription_id") REFERENCES "subscriptions"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "invoices" ADD CONSTRAINT "invoices_tenant_id_payment_id_fkey" FOREIGN KEY ("tenant_id", "payment_id") REFERENCES "payments"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('subscriptions');
CALL isolate_by_tenant('payments');
CALL isolate_by_tenant('invoices');
CALL isolate_by_tenant('proposals');
CALL isolate_by_tenant('assets_beyond_limit');
