import { parse } from 'yaml';
import { INSTALL_PATH, mergedByRancher } from './rancher-merge';
import { runSealed } from './sealed';

/** Hetzner's DHCP gives every address as a /32. */
export const attach = (name, address) =>
  `ip link add name ${name} type veth peer name ${name}-peer; ip address add ${address}/32 dev ${name}`;
export const plugIn = (name, address) =>
  `${attach(name, address)}; ip link set ${name} up; ip link set ${name}-peer up`;

/** What cloud-init runs of a pool's user data: `bootcmd`, and then `runcmd` with Rancher's script, each as one script. */
export function commandsOf(userData: string): string {
  // A sealed script has /run to itself.
  const merged = mergedByRancher(userData, 'echo joins\n').replaceAll(INSTALL_PATH, '/run/install.sh');
  const { bootcmd = [], runcmd, write_files: files } = parse(merged);
  const unpack = `echo '${files[0].content}' | base64 -d | gunzip > ${files[0].path}`;
  return [`(:\n${bootcmd.join('\n')}\n)`, unpack, ...runcmd].join('\n');
}

/**
 * Runs commands under dash on a server that `early` sets up. `sleep` only counts, and `late` runs in its fifth.
 * `systemctl` only says how it was called. `after` runs at the end.
 */
export function boot(commands: string, { early = '', late = ':', after = '' }) {
  const { status, stdout, stderr } = runSealed(
    `${early}
    cat > commands
    mkdir bin; : > slept
    echo 'echo >> /run/slept; if [ $(wc -l < /run/slept) = 5 ]; then ${late}; fi' > bin/sleep
    echo 'echo systemctl "$@"' > bin/systemctl
    chmod +x bin/*; ln -s "$(command -v dash)" bin/sh
    PATH=/run/bin:$PATH dash commands > output 2>&1 || :
    ${after}
    cat output; echo ===; wc -l < slept
    find /etc -type f -printf '===\\n%p\\n' -exec cat {} \\;`,
    commands,
  );
  if (status !== 0) throw new Error(`The namespace could not be set up: ${stderr}`);
  const [output, seconds, ...written] = stdout.split('===\n');
  const files = written.map((each) => {
    const [, path, text] = /^(.*)\n([^]*)/.exec(each);
    return [path, path.endsWith('.yaml') ? parse(text) : text];
  });
  return { output, seconds: Number(seconds), files: Object.fromEntries(files) };
}
