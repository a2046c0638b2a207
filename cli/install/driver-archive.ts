const DOWNLOADS = 'https://github.com/JonasProgrammer/docker-machine-driver-hetzner/releases/download';

/** Releases tagged with a "v", which their build also put in the archive's name. */
const PREFIXED_TAGS = ['3.2.1', '3.2.2'];

const NEVER_BUILT = 'its tag has no build that publishes an archive';
const TWO_BINARIES = 'its archive holds a second binary, which Rancher would install as hetzner_instrumented';

/** Why a release's own archive cannot be given to Rancher. */
export const UNUSABLE_ARCHIVES: Readonly<Record<string, string>> = {
  '0.1.0': NEVER_BUILT,
  '0.2.0': NEVER_BUILT,
  '3.9.2': TWO_BINARIES,
  '3.10.0': TWO_BINARIES,
};

/** Where the driver's release build publishes the archive for Linux on x86-64. */
export function driverArchiveUrl(release: string): string {
  const tag = PREFIXED_TAGS.includes(release) ? `v${release}` : release;
  return `${DOWNLOADS}/${tag}/docker-machine-driver-hetzner_${tag}_linux_amd64.tar.gz`;
}
