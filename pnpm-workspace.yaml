packages:
  - packages/*
  - apps/*
  - test

# npm reads the root's package.json, which therefore repeats the ranges that it needs. Keep the two alike.
catalog:
  "@types/node": ^20.19.0
  fast-check: ^4.0.0
  typescript: 7.1.2
  valibot: ^1.6.0
  vitest: 4.1.12

allowBuilds:
  node-pty: true
