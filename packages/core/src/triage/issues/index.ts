export { describeEvent } from './describe.ts';
export { issueCondition } from './filter.ts';
export { issueHistory } from './history.ts';
export { listAssignees, peopleBy } from './people.ts';
export { getIssue, listIssues, solutionOf } from './read.ts';
export { countedIssues, issueCount, isTallied, tallyCondition } from './tallies.ts';
export { assignIssues, selected, setIssueStatus, updateIssue } from './triage.ts';
export { listUniqueIssues } from './unique.ts';
export { issueViews } from './view.ts';
