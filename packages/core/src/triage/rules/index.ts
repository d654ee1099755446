export { changePolicy, enforcePolicy } from './policy.ts';
export { getRule, listRules } from './read.ts';
export { addRule, answerRule, checkedRule, recordRuleChange, removeRule, replaceRule } from './write.ts';
