interface Draw {
  /** How many there are to draw from, and how many of those are marked. */
  all: number
  marked: number
  drawn: number
  markedDrawn: number
}

/** How likely a random draw is to be as lopsided as this one: twice the smaller tail of the hypergeometric distribution. */
export function randomDrawP({ all, marked, drawn, markedDrawn }: Draw): number {
  const least = Math.max(0, drawn - (all - marked))
  // In logarithms, and relative to the chance of `least`, since the chances themselves underflow.
  const logs = [0]
  for (let count = least; count < Math.min(marked, drawn); count += 1) {
    const ratio = ((marked - count) * (drawn - count)) / ((count + 1) * (all - marked - drawn + count + 1))
    logs.push(logs.at(-1)! + Math.log(ratio))
  }
  const highest = logs.reduce((one, other) => Math.max(one, other))
  const sum = (some: number[]): number => some.reduce((total, log) => total + Math.exp(log - highest), 0)
  const at = markedDrawn - least
  return Math.min(1, (2 * Math.min(sum(logs.slice(0, at + 1)), sum(logs.slice(at)))) / sum(logs))
}
