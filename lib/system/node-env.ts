/** Empty until this process has set its own. */
let given: { NODE_ENV?: string } = {}

export function setOwnNodeEnv(mode: 'development' | 'production'): void {
  given = { NODE_ENV: process.env.NODE_ENV, ...given }
  Object.assign(process.env, { NODE_ENV: mode })
}

/** With the NODE_ENV that this process was started with, since an eval's app may choose its database by it. */
export function variablesForEvals(): NodeJS.ProcessEnv {
  return { ...process.env, ...given } as NodeJS.ProcessEnv
}
