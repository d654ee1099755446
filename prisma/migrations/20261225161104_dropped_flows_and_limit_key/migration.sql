-- DropForeignKey
ALTER TABLE "assets_beyond_limit" DROP CONSTRAINT "assets_beyond_limit_tenant_id_fkey";

-- AlterTable
ALTER TABLE "traffic_sources" ADD COLUMN     "dropped" BIGINT NOT NULL DEFAULT 0;

-- The marks of assets that have been deleted
DELETE FROM "assets_beyond_limit" mark
WHERE NOT EXISTS (SELECT FROM "assets" WHERE tenant_id = mark.tenant_id AND id = mark.asset_id);

-- AddForeignKey
ALTER TABLE "assets_beyond_limit" ADD CONSTRAINT "assets_beyond_limit_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

