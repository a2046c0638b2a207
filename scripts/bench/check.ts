import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { dump } from 'js-yaml';
import { EXIT } from '../../cli/errors';
import { schemaOf } from '../../core/driver/schema';
import { RECOMMENDED_RELEASE } from '../../core/driver/releases';
import { buildCommand } from '../command';
import { ROOT } from '../project';
import { median } from './median';

const RUNS = 3;
const REPORT_USAGE = `process.on('exit', () => fs.writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** The two forms in which kubectl prints a list. */
const FORMATS = {
  yaml: (list: object): string => dump(list, { noRefs: true, noArrayIndent: true }),
  json: (list: object): string => JSON.stringify(list, null, 4),
};

const DEFAULTS = Object.fromEntries(
  Object.entries(schemaOf(RECOMMENDED_RELEASE)).map(([key, field]) => [key, field?.default ?? []]),
);

/** As large as a real one: every default, its own token, labels and cloud-init. One in ten has an error. */
function nodeTemplate(index: number): object {
  return {
    apiVersion: 'management.cattle.io/v3',
    hetznerConfig: {
      ...DEFAULTS,
      apiToken: `FAKE${index}`.padEnd(64, 'x'),
      serverLocation: 'fsn1',
      serverType: 'cx23',
      image: 'ubuntu-24.04',
      imageId: index % 10 === 0 ? '424242' : '',
      networks: [String(1000 + index)],
      firewalls: ['base'],
      serverLabel: ['role=worker', `pool=pool-${index}`],
      userData: `#cloud-config\nfqdn: pool-${index}.example.com\ntimezone: Europe/Berlin`,
    },
    kind: 'NodeTemplate',
    metadata: {
      annotations: { 'field.cattle.io/creatorId': 'user-abcde', ownerBindingsCreated: 'true' },
      creationTimestamp: '2024-05-01T10:00:00Z',
      generateName: 'nt-',
      generation: 1,
      labels: { 'cattle.io/creator': 'norman', role: 'worker' },
      name: `nt-${index}`,
      namespace: 'cattle-global-nt',
      resourceVersion: String(100_000 + index),
      uid: `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`,
    },
    spec: {
      cloudCredentialName: '',
      description: '',
      displayName: `pool-${index}`,
      driver: 'hetzner',
      engineInstallURL: 'https://example.com/install-docker.sh',
      useInternalIpAddress: true,
    },
  };
}

/** One run of the built command, start-up included. */
function measure(file: string): { seconds: number; cpuSeconds: number; megabytes: number } {
  const folder = path.dirname(file);
  const probe = path.join(folder, 'probe.js');
  writeFileSync(probe, `const fs = require('node:fs');\n${REPORT_USAGE}`);
  const report = openSync(path.join(folder, 'report.json'), 'w');
  const command = [
    process.execPath,
    '--require',
    probe,
    path.join(ROOT, 'lib/cli.js'),
    'check',
    '--json',
    file,
  ];

  const start = performance.now();
  // A direct child would start with this process's peak memory on its account.
  const { status, output } = spawnSync('sh', ['-c', '"$@"; exit $?', 'sh', ...command], {
    env: { PATH: process.env.PATH },
    stdio: ['ignore', report, 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  closeSync(report);
  if (status !== EXIT.problems) throw new Error(`check exited with ${status}: ${output[2]}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(String(output[3])) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

/** Prints the median time and the highest peak memory of `check --json`, by fleet size and format. */
export function benchCheck(): void {
  buildCommand(ROOT);
  const folder = mkdtempSync(path.join(tmpdir(), 'check-bench-'));
  try {
    for (const count of [1000, 10_000]) {
      const list = {
        apiVersion: 'v1',
        items: Array.from({ length: count }, (_, at) => nodeTemplate(at)),
        kind: 'List',
      };
      for (const [format, print] of Object.entries(FORMATS)) {
        const file = path.join(folder, `templates.${format}`);
        writeFileSync(file, print(list));
        const runs = Array.from({ length: RUNS }, () => measure(file));
        const time = `${median(runs.map((run) => run.seconds)).toFixed(2)} s (${median(runs.map((run) => run.cpuSeconds)).toFixed(2)} s of CPU)`;
        const peak = Math.max(...runs.map((run) => run.megabytes));
        const input = `${count} templates, ${(statSync(file).size / 1e6).toFixed(1)} MB of ${format}`;
        console.log(`check, ${input}: ${time}, ${peak.toFixed(0)} MB peak`);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
