/** Raises an alarm after a silence. It counts ticks, so a laptop's sleep is no silence. */
export class Watchdog {
  private timer?: number;
  private silent = 0;

  watch(seconds: number, alarm: () => void): void {
    this.stop();
    this.heard();
    this.timer = setInterval(() => {
      if (++this.silent < seconds) return;
      this.stop();
      alarm();
    }, 1000);
  }

  heard(): void {
    this.silent = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
