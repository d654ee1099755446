-- AlterTable
ALTER TABLE "issue_rules" ADD COLUMN     "is_reason_internal" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "internal_asset_comments" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "internal_asset_comments_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- AddForeignKey
ALTER TABLE "internal_asset_comments" ADD CONSTRAINT "internal_asset_comments_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- An asset's comment becomes internal if one of the provider's staff wrote it last.
INSERT INTO internal_asset_comments (tenant_id, asset_id, text)
SELECT a.tenant_id, a.id, a.comment FROM assets a JOIN (
  SELECT DISTINCT ON (tenant_id, asset_id) tenant_id, asset_id, actor_id FROM events
  WHERE action = 'asset-comment-changed' ORDER BY tenant_id, asset_id, id DESC
) latest ON latest.tenant_id = a.tenant_id AND latest.asset_id = a.id
JOIN memberships m ON m.tenant_id = a.tenant_id AND m.user_id = latest.actor_id AND m.is_staff
WHERE a.comment IS NOT NULL;
UPDATE assets a SET comment = NULL FROM internal_asset_comments c WHERE c.tenant_id = a.tenant_id AND c.asset_id = a.id;

CALL isolate_by_tenant('internal_asset_comments');
CREATE POLICY only_staff ON internal_asset_comments AS RESTRICTIVE USING ((SELECT acts_for_staff()));

-- So does the reason of a rule of theirs, which then leaves the events that quote it.
UPDATE issue_rules r SET is_reason_internal = true
WHERE tier_item_id IS NOT NULL
   OR EXISTS (SELECT FROM memberships WHERE tenant_id = r.tenant_id AND user_id = r.created_by AND is_staff);
UPDATE events e SET data = e.data - 'reason' FROM issue_rules r
WHERE r.is_reason_internal AND e.tenant_id = r.tenant_id AND e.data ->> 'ruleId' = r.id::text AND e.data ->> 'reason' = r.reason;
UPDATE events e SET data = e.data || '{"reason": "By a standing rule of the provider."}' FROM issue_rules r
WHERE r.is_reason_internal AND e.tenant_id = r.tenant_id AND e.data ->> 'reason' = 'By a standing rule: ' || r.reason;
