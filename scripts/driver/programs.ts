import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compareNames } from '../../core/hetzner/lookup';

const BINARY = 'docker-machine-driver-hetzner';

export interface DriverPrograms {
  machine: string;
  /** By release. Each holds a driver under the name by which rancher-machine looks for it on PATH. */
  folders: Map<string, string>;
}

function stop(fault: string): never {
  throw new Error(
    `${fault} Set RANCHER_MACHINE to a rancher-machine binary, and HETZNER_DRIVERS to a folder with one subfolder for each driver release, as in 5.0.2/${BINARY}.`,
  );
}

/** The real programs that the environment names. The project neither holds nor builds them. */
export function driverPrograms(): DriverPrograms {
  const { RANCHER_MACHINE: machine, HETZNER_DRIVERS: drivers } = process.env;
  if (!machine || !drivers) stop('These tests run the real rancher-machine and the real driver.');
  for (const path of [machine, drivers]) if (!existsSync(path)) stop(`${path} does not exist.`);

  const releases = readdirSync(drivers).filter((release) => existsSync(join(drivers, release, BINARY)));
  if (!releases.includes('5.0.2')) stop(`${drivers} has no driver 5.0.2.`);
  const folders = releases.sort(compareNames).map((release) => [release, resolve(drivers, release)] as const);
  return { machine: resolve(machine), folders: new Map(folders) };
}
