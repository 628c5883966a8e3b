export interface PublishedJob {
  /** The hosted Job's. */
  id: string
  /** Its page. */
  url: string
  trials: number
  /** What the hosted Job lacked until now. */
  added: { executions: number; reviews: number }
  /** A sentence for each grade that was left out, because the hosted Job has another in its place. */
  warnings: string[]
}

export function hostedJobUrl(server: string, jobId: string): string {
  return `${server}/jobs/${jobId}`
}
