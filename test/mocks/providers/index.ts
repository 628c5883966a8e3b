import { onTestFinished, vi } from 'vitest'
import { type Script, weatherEpisode } from './script'
import { type Options, startProviders } from './server'

/** Starts the simulated providers for one test, and points the SDKs' variables at them. */
export async function mockProviders(script: Script = weatherEpisode, options?: Options) {
  const providers = await startProviders(script, options)
  // These two would win over the keys that are set here, or be sent beside them.
  const env = { ...providers.env, GOOGLE_API_KEY: undefined, ANTHROPIC_AUTH_TOKEN: undefined }
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  onTestFinished(() => {
    vi.unstubAllEnvs()
    providers.close()
  })
  return providers
}
