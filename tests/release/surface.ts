/** The fields, choices and types within a schema, each under its path. */
function partsOf(schema, path, document, seen = new Set()) {
  if (!(schema instanceof Object) || seen.has(schema)) return [];
  const within = (inner, innerPath = path) => partsOf(inner, innerPath, document, new Set([...seen, schema]));
  const choices = schema.enum ?? ('const' in schema ? [schema.const] : []);
  return [
    path,
    ...[schema.type ?? []].flat().flatMap((type) => (type === 'null' ? [] : [`${path}: ${type}`])),
    ...choices.map((choice) => `${path} = ${JSON.stringify(choice)}`),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => within(field, `${path}.${name}`)),
    ...[schema.items, schema.additionalProperties].flatMap((inner) => within(inner, `${path}[]`)),
    ...[schema.anyOf, schema.oneOf, schema.allOf].flat().flatMap((inner) => within(inner)),
    ...within(resolved(schema, document)),
  ];
}

const resolved = (node, document) =>
  node.$ref
    ?.split('/')
    .slice(1)
    .reduce((parent, key) => parent?.[key], document) ?? node;

/** Everything in an OpenAPI document that a script can come to depend on, a line for each. */
function surfaceOf(document) {
  const contentOf = (message, path) =>
    Object.entries<{ schema: object }>(message?.content ?? {}).flatMap(([type, { schema }]) =>
      partsOf(schema, `${path} ${type}`, document),
    );
  const lines: string[] = [];
  for (const path of Object.keys(document.paths)) {
    for (const method of Object.keys(document.paths[path])) {
      const { parameters = [], requestBody, responses } = document.paths[path][method];
      const route = `${method.toUpperCase()} ${path}`;
      lines.push(route, ...contentOf(requestBody, `${route} takes`), ...contentOf(responses[200], `${route} gives`));
      for (const { name, schema } of parameters.map((parameter) => resolved(parameter, document)))
        lines.push(...partsOf(schema, `${route} ?${name}`, document));
    }
  }
  return new Set(lines);
}

export function goneFrom(earlier, current) {
  const kept = surfaceOf(current);
  return [...surfaceOf(earlier)].filter((line) => !kept.has(line));
}
