export { gradesByMonth, recordDailyGrade } from './history.ts';
export { gradeIn, gradesOf } from './read.ts';
