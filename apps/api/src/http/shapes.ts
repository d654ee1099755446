import { flatten, itemsOf, type Operation, type Schema, variantsOf } from './operations.ts';

/** What masking needs to know of a procedure. */
export interface Shape {
  /** The dotted names of the inputs that take any text. */
  textInputs: string[];
  fileType?: string;
  revealsNoAssets?: true;
}

const isFreeText = ({ type, format, enum: choices, const: fixed }: Schema): boolean =>
  type === 'string' && !format && !choices && fixed === undefined;

/** Objects in a list and records are not looked into, and so count as text. */
function holdsText(schema: Schema): boolean {
  const items = itemsOf(schema);
  return items ? holdsText(items) : variantsOf(schema).some((kind) => isFreeText(kind) || kind.type === 'object');
}

const shapes = new Map<string, Shape>();

/** A middleware cannot see its procedure's schemas, so the server hands them over when it starts. */
export function learnShapes(operations: Operation[]): void {
  for (const { name, input, output, revealsNoAssets } of operations) {
    const textInputs = flatten(input).flatMap(([field, schema]) => (holdsText(schema) ? [field] : []));
    shapes.set(name, { textInputs, fileType: output.contentMediaType, revealsNoAssets });
  }
}

export function shapeOf(procedure: string): Shape {
  const shape = shapes.get(procedure);
  if (!shape) throw new Error(`The shape of ${procedure} is not known`);
  return shape;
}
