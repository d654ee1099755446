import { gradeIn } from '@foreshore/core/triage/grade';
import * as statistics from '@foreshore/core/triage/statistics';
import { assetFilter } from '@foreshore/shared/schemas/assets';
import { grade as explainedGrade } from '@foreshore/shared/schemas/grade';
import { issueFilter } from '@foreshore/shared/schemas/issues';
import * as schemas from '@foreshore/shared/schemas/statistics';
import { permitted } from '../procedures.ts';

const view = permitted('view', 'Statistics');

export const grade = view
  .meta({ rest: 'GET /stats/grade', summary: 'The grade from A to F, with all that holds it down' })
  .input(issueFilter.pick({ rootAssetID: true, userGroupID: true }))
  .output(explainedGrade)
  .query(({ ctx, input }) => gradeIn(ctx.db, input));

export const assetsByType = view
  .meta({ rest: 'GET /stats/by-asset-type/last', summary: 'Count assets by type' })
  .input(assetFilter)
  .output(schemas.assetsByType)
  .query(({ ctx, input }) => statistics.countAssets(ctx.db, input));

export const assetsByTypeHistory = view
  .meta({ rest: 'GET /stats/by-asset-type', summary: 'Assets by type, for each day' })
  .input(schemas.assetHistoryQuery)
  .output(schemas.daily(schemas.assetsByType))
  .query(({ ctx, input }) => statistics.assetsByDay(ctx.db, input));

export const assetsDiscovered = view
  .meta({ rest: 'GET /stats/assets-discovered', summary: 'Count the assets found on each day' })
  .input(schemas.discoveryQuery)
  .output(schemas.daily(schemas.assetsByType))
  .query(({ ctx, input }) => statistics.assetsDiscovered(ctx.db, input));

export const issues = view
  .meta({ rest: 'GET /stats/vulnerabilities/last', summary: 'Count issues' })
  .input(schemas.issueStatsFilter)
  .output(schemas.issueTotals)
  .query(async ({ ctx, input }) => statistics.inTotal(await statistics.tallyIssues(ctx.db, input)));

export const issuesHistory = view
  .meta({ rest: 'GET /stats/vulnerabilities', summary: 'The number of issues, for each day' })
  .input(schemas.issueHistoryQuery)
  .output(schemas.daily(schemas.issueTotals))
  .query(({ ctx, input }) => statistics.issuesByDay(ctx.db, input, statistics.inTotal));

export const byRating = view
  .meta({ rest: 'GET /stats/vulnerabilities/by-rating/last', summary: 'Count issues by rating' })
  .input(schemas.issueStatsFilter)
  .output(schemas.issuesByRating)
  .query(async ({ ctx, input }) => statistics.byRating(await statistics.tallyIssues(ctx.db, input)));

export const byRatingHistory = view
  .meta({ rest: 'GET /stats/vulnerabilities/by-rating', summary: 'Issues by rating, for each day' })
  .input(schemas.issueHistoryQuery)
  .output(schemas.daily(schemas.issuesByRating))
  .query(({ ctx, input }) => statistics.issuesByDay(ctx.db, input, statistics.byRating));

export const byScore = view
  .meta({ rest: 'GET /stats/vulnerabilities/by-score/last', summary: 'Count issues by score' })
  .input(schemas.issueStatsFilter)
  .output(schemas.issuesByScore)
  .query(async ({ ctx, input }) => statistics.byScore(await statistics.tallyIssues(ctx.db, input)));

export const byScoreHistory = view
  .meta({ rest: 'GET /stats/vulnerabilities/by-score', summary: 'Issues by score, for each day' })
  .input(schemas.issueHistoryQuery)
  .output(schemas.daily(schemas.issuesByScore))
  .query(({ ctx, input }) => statistics.issuesByDay(ctx.db, input, statistics.byScore));

export const totalScore = view
  .meta({ rest: 'GET /stats/vulnerabilities/total-score/last', summary: 'The average score of the issues' })
  .input(schemas.issueStatsFilter)
  .output(schemas.totalScore)
  .query(async ({ ctx, input }) => statistics.averageScore(await statistics.tallyIssues(ctx.db, input)));

export const totalScoreHistory = view
  .meta({ rest: 'GET /stats/vulnerabilities/total-score', summary: 'The average score, for each day' })
  .input(schemas.issueHistoryQuery)
  .output(schemas.daily(schemas.totalScore))
  .query(({ ctx, input }) => statistics.issuesByDay(ctx.db, input, statistics.averageScore));
