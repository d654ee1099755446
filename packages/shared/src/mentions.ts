/** An `@` and then an email address, such as `@priya@acme.example`. A full stop after it ends the sentence. */
const MENTION = /(?<![\w@])@([^\s@]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*)/gu;

/** Those of `people` whom a text mentions. */
export function mentionsIn<Person extends { email: string }>(text: string, people: Person[]): Person[] {
  const addresses = new Set(Array.from(text.matchAll(MENTION), ([, address = '']) => address.toLowerCase()));
  return people.filter(({ email }) => addresses.has(email.toLowerCase()));
}
