export { commentsOn, listComments } from './read.ts';
export { addComment, commentOn, shareComment } from './write.ts';
