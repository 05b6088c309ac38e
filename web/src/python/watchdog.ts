/** A timeout that `reset` postpones. It counts ticks, so a laptop's sleep does not count. */
export class Watchdog {
  private timer?: number;
  private silentSeconds = 0;

  start(seconds: number, onTimeout: () => void): void {
    this.stop();
    this.reset();
    this.timer = setInterval(() => {
      if (++this.silentSeconds < seconds) return;
      this.stop();
      onTimeout();
    }, 1000);
  }

  reset(): void {
    this.silentSeconds = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
