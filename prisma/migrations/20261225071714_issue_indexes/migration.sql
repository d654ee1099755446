-- DropIndex
DROP INDEX "issues_tenant_id_last_seen_at_id_idx";

-- CreateIndex
CREATE INDEX "assets_false_positive_idx" ON "assets"("tenant_id", "id") WHERE (is_false_positive);

-- CreateIndex
CREATE INDEX "issues_tenant_id_score_id_idx" ON "issues"("tenant_id", "score", "id");

-- CreateIndex
CREATE INDEX "issues_tenant_id_product_idx" ON "issues"("tenant_id", "product") WHERE (product IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_by_last_seen_idx" ON "issues"("tenant_id", "last_seen_at", "id", "status", "asset_id");

-- CreateIndex
CREATE INDEX "issues_by_definition_idx" ON "issues"("tenant_id", "definition_id", "asset_id", "status", "score", "is_kev", "confidence", "last_seen_at", "due_at", "product");

