import './no-eval'
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { REPORT_ROOT_ID } from '@/lib/viewing/html-report'
import { AddressProvider } from './address'
import { fitToPaper } from './print'
import { Report } from './report'

window.addEventListener('beforeprint', fitToPaper)

createRoot(document.getElementById(REPORT_ROOT_ID)!).render(
  <QueryClientProvider client={new QueryClient({ defaultOptions: { mutations: { networkMode: 'always' } } })}>
    <AddressProvider>
      <Report />
    </AddressProvider>
  </QueryClientProvider>,
)
