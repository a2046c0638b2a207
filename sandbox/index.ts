import { type FakeHetzner, type HetznerOptions, startHetzner } from './hetzner';
import { type FakeRancher, FRAME_PATH, type RancherOptions, startRancher } from './rancher';

export { DEMO_TEMPLATES } from './demo-templates';
export { OTHER_TOKEN, TOKEN } from './hetzner';

/** `port` is Rancher's; the fake Hetzner takes any free one. */
export interface SandboxOptions extends Omit<RancherOptions, 'hetznerOrigin'>, HetznerOptions {
  uiFolder: string;
}

export interface Sandbox {
  /** The page to open. */
  url: string;
  rancher: FakeRancher;
  hetzner: FakeHetzner;
  close(): Promise<void>;
}

/** A fake Rancher with its UI, and a fake Hetzner behind its proxy, both on loopback. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const hetzner = await startHetzner({ ...options, port: 0 });

  try {
    const rancher = await startRancher({ ...options, hetznerOrigin: hetzner.origin });
    return {
      url: rancher.origin + FRAME_PATH,
      rancher,
      hetzner,
      async close(): Promise<void> {
        await rancher.close();
        await hetzner.close();
      },
    };
  } catch (error) {
    await hetzner.close();
    throw error;
  }
}
