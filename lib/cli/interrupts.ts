/** npm passes on a Ctrl-C that the terminal has already sent us, and that echo is no second press. */
const ECHO_MS = 1_000

/** Tells the first SIGINT or SIGTERM from those that follow it. */
export function onInterrupts(first: () => void, again: () => void): void {
  let firstAt: number | null = null
  function interrupt(): void {
    if (firstAt === null) {
      firstAt = performance.now()
      first()
    } else if (performance.now() - firstAt > ECHO_MS) again()
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, interrupt)
}
