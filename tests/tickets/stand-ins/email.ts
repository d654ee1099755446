/** A help desk behind a real SMTP server. It joins a reply to the mail that it answers. */
export function helpDesk(_lab, smtp) {
  return {
    login: {},
    options: { address: 'desk@msp.example' },
    company: { id: 'north@msp.example', name: 'north@msp.example' },
    get tickets() {
      return smtp.unread.filter(
        ({ subject, inReplyTo }) => /\(FS-\w+\)$/.test(subject) && !subject.startsWith('Test issue') && !inReplyTo,
      );
    },
    read: (mail) => ({
      company: mail.recipients.join(),
      summary: mail.subject,
      texts: [mail, ...smtp.unread.filter(({ inReplyTo }) => inReplyTo === mail.messageId)].map(({ html }) => html),
    }),
    close: ({ text }, api) => api.post(`${/\/tickets\/[\w-]+/.exec(text)[0]}/done`),
    markupIn: (html) => html.match(/<(img|b)\b|<!channel|href="[^"]*evil/g) ?? [],
  };
}
