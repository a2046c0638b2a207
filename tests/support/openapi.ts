import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { referenceData, referenceFile } from './reference-data';

const DOCUMENT = 'hetzner/openapi.json';

export const OPENAPI = referenceFile(DOCUMENT);

let ajv;

/** How a body breaks the schema at a JSON pointer into Hetzner's OpenAPI document. */
export function violations(pointer: string, body: unknown): string[] {
  ajv ??= addFormats(
    new Ajv({ strict: false, allErrors: true, formats: { decimal: /^\d+(\.\d+)?$/ } }),
  ).addSchema(referenceData(DOCUMENT), 'hetzner');
  const validate = ajv.getSchema(`hetzner#${pointer}`);
  return validate(body) ? [] : validate.errors.map((error) => `${error.instancePath} ${error.message}`);
}

/** The parameters of a list's query that the document does not name, if it has that list. */
export function unknownParameters(path: string, query: URLSearchParams): string[] {
  const { paths, components } = referenceData(DOCUMENT);
  const known = paths[`/${path}`]?.get.parameters?.map(
    (parameter) => (parameter.$ref ? components.parameters[parameter.$ref.split('/').pop()] : parameter).name,
  );
  return known ? [...query.keys()].filter((name) => !known.includes(name)) : [];
}
