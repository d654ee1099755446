-- AlterTable
ALTER TABLE "daily_issue_counts" ADD COLUMN     "group_ids" UUID[] DEFAULT ARRAY[]::UUID[];

