/** By nearest rank, so it is always a value that was measured. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5)
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
}

/** One after another, so that they do not compete. */
export async function repeat<Value>(
  times: number,
  take: (index: number) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = []
  for (let index = 0; index < times; index += 1) values.push(await take(index))
  return values
}

/** A refusal is quick, and must not pass for a result. */
export async function fetchText(
  url: string,
  headers: Record<string, string> = {},
  posted?: object,
): Promise<string> {
  const response = await fetch(
    url,
    posted
      ? {
          method: 'POST',
          headers: { ...headers, 'content-type': 'application/json' },
          body: JSON.stringify(posted),
        }
      : { headers },
  )
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`)
  return response.text()
}
