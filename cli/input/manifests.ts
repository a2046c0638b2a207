import { text } from '../../core/facts';
import { InputError } from '../errors';
import { parseDocuments } from './documents';
import type { InputFile } from './files';
import { LimitError, type Allowance } from './limits';
import type { Node } from './node';
import { isMapping } from './shape';
import { isTerraform } from './terraform';

const NAMES_OUR_KINDS = /hetznerconfig|hetzner_config|provisioning\.cattle\.io|rkeConfig|kind\W+nodedriver/i;
const API_TYPE = /^(collection|node(template|driver|pool)|cluster|secret)$|\.cattle\.io\./i;
const CONFIG_KEYS = ['apiToken', 'serverType', 'serverLocation'];

function isManifest(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isManifest);
  if (!isMapping(value)) return false;
  const { apiVersion, kind, type, metadata, items } = value;
  return (
    (text(kind) !== '' && Boolean(apiVersion || metadata)) ||
    Boolean(apiVersion && (metadata || items)) ||
    text(apiVersion).includes('.cattle.io/') ||
    /^(hetznerconfig|nodetemplate)$/i.test(text(kind)) ||
    API_TYPE.test(text(type)) ||
    isTerraform(value)
  );
}

/** Such as Fleet's fleet.yaml or a chart's values, which a shell's `*.yaml` names along with the manifests. */
function isSettings({ value }: Node): boolean {
  const signs = ['kind', 'type', 'items', 'hetznerConfig', 'spec', 'terraform_version', ...CONFIG_KEYS];
  return isMapping(value) && !isManifest(value) && !signs.some((key) => key in value);
}

/**
 * The documents of a file that are meant as manifests. A folder may hold anything. A file that was named gets
 * less benefit of the doubt, so that a faulty manifest is refused and not passed over.
 */
export function manifestsOf(file: InputFile, allowance: Allowance): { manifests: Node[]; isBlank: boolean } {
  try {
    const documents = parseDocuments(file, allowance);
    const manifests = documents.filter((node) => (file.isFound ? isManifest(node.value) : !isSettings(node)));
    return { manifests, isBlank: !documents.length };
  } catch (error) {
    if (!file.isFound || !(error instanceof InputError) || error instanceof LimitError) throw error;
    // Without its zero bytes, UTF-16 can be searched too.
    if (NAMES_OUR_KINDS.test(file.bytes.toString('latin1').replaceAll('\0', ''))) throw error;
    return { manifests: [], isBlank: false };
  }
}
