import { EventEmitter, once } from 'node:events';

/** Holds up a fake's replies until the test opens it, so that their order never depends on the machine's speed. */
export class Gate {
  private readonly events = new EventEmitter();
  private readonly opened = once(this.events, 'open');
  /** Resolves once the first request waits here. */
  readonly reached: Promise<unknown> = once(this.events, 'reach');

  open(): void {
    this.events.emit('open');
  }

  async pass(): Promise<void> {
    this.events.emit('reach');
    await this.opened;
  }
}
