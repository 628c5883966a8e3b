export interface PublishedJob {
  /** The hosted Job's. */
  id: string
  /** Its page. */
  url: string
  trials: number
  /** What the hosted Job lacked until now. */
  added: { executions: number; reviews: number }
  /** Why grades were left out: they belong to another project, or the hosted Job has others in their place. */
  warnings: string[]
}

export function hostedJobUrl(server: string, jobId: string): string {
  return `${server}/jobs/${jobId}`
}
