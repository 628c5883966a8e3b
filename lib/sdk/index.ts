export * from './exports'
export { runJob, type RunJobOptions } from './run-job'
