export * from './accounts'
export * from './record'
export * from './team'
