import type { NextConfig } from 'next'

const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  // Live pages poll, and would fill the terminal under `npm run dev`.
  logging: { incomingRequests: false },
  allowedDevOrigins: ['127.0.0.1'],
  // `tsc` checks the types, so that a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // A link that is followed during an outage waits for the server, and does not end on the browser's error page.
  experimental: { useOffline: true },
  images: { unoptimized: true },
  // Left to guess, Next.js takes a folder further up that also has a lockfile.
  turbopack: { root: __dirname },
}

export default config
