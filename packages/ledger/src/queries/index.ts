export { doubtsAbout } from './doubts.ts';
export { alertIdOf, endIssues, IS_RAISED, liveIssuesOf, raiseIssues, withdrawIssues } from './issues.ts';
